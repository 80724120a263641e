import type { ChangedFile } from '../model/change.js';
import type { Anchor, Tracked } from '../model/tracked.js';
import type { Answer } from './answers/parse.js';
import { assign, showingOf, type Assignment } from './assignments.js';
import { halve } from './batches.js';
import type { Case, Reading } from './case.js';
import { raisedBy, type Raised } from './docket.js';
import type { Panel } from './panel.js';
import { auditPrompt, labelAt, reviewPrompt, type Brief } from './prompts/review.js';
import { squeeze } from './quotes.js';
import type { Seat } from './seats.js';

/** What every step of one review works with. */
export interface Table {
  seats: Seat[];
  panel: Panel;
  reading: Reading;
  brief: Brief;
}

/** An audit is a second look, by a critic, at what the reviewers found nothing in. */
export type Pass = 'review' | 'audit';

export const ledgerKey = (seat: Seat, pass: Pass): string =>
  pass === 'audit' ? `audit ${seat.key}` : seat.key;

export function unreadBy(work: Case, { reading }: Table, seat: Seat, pass: Pass = 'review'): ChangedFile[] {
  return work.files.filter((file) => !reading.has(ledgerKey(seat, pass), file));
}

export function isTextUnread({ text }: Case, { seats, reading }: Table): boolean {
  return text !== null && !seats.some(({ key }) => reading.has(key, text));
}

export async function plan(
  work: Case,
  table: Table,
  seats: Seat[],
  pass: Pass = 'review',
): Promise<Assignment[]> {
  const able = seats.filter(({ down }) => !down);
  const wanted = new Map(able.map((seat) => [seat, new Set(unreadBy(work, table, seat, pass))]));
  const withText = pass === 'review' && isTextUnread(work, table);
  const assignments = await assign(work, wanted, table.panel.options.budget, withText);
  const seat = able.find((each) => !wanted.get(each)?.size);
  return withText && seat && !assignments.length ? [{ seat, pieces: [], withText, open: [] }] : assignments;
}

export function promptFor(
  work: Case,
  { brief }: Table,
  assignment: Assignment,
  pass: Pass = 'review',
): string {
  const showing = showingOf(work, assignment);
  return pass === 'audit' ? auditPrompt(brief, showing) : reviewPrompt(assignment.seat.instructions, showing);
}

export async function groundFindings(
  work: Case,
  seat: { name: string; family: string },
  answer: Answer,
  shown: ChangedFile[],
): Promise<Raised[]> {
  const places = await work.evidence.locateAll(answer.findings);
  return answer.findings.map((raw, index) => raisedBy(seat, raw, places[index] ?? null, shown));
}

/** A finding closes on a quote that is found, and that is more than the faulty code again. */
async function resolve({ evidence, docket }: Case, open: Tracked[], { resolved }: Answer): Promise<void> {
  const places = await evidence.locateAll(resolved);
  resolved.forEach(({ finding: label }, index) => {
    const tracked = open.find((_, position) => labelAt(position) === label);
    const anchor = places[index]?.anchor;
    if (!tracked || tracked.fixed || !anchor || anchor.file === null) return;
    const isFaulty = ({ file, pieces }: Anchor) =>
      file === anchor.file && squeeze(pieces.join('')).includes(squeeze(anchor.pieces.join('')));
    if (tracked.anchors.some(isFaulty)) return;
    Object.assign(tracked, { resolvedBy: anchor, fixed: true });
    docket.open = docket.open.filter((each) => each !== tracked);
    docket.fixed.push(tracked);
  });
}

/** Has `seats` read what they have not. The ledger gains a file once every part of it has been answered for. */
export async function readChange(
  work: Case,
  table: Table,
  seats: Seat[],
  pass: Pass = 'review',
): Promise<void> {
  const { panel, reading } = table;
  const { changed } = work.evidence.corpus;
  const raised: Raised[] = [];
  const missed = new Map(seats.map((seat) => [seat, new Set<string>()]));

  async function carryOut(assignment: Assignment): Promise<void> {
    const { seat, pieces, withText, open } = assignment;
    const { answer, setback } = await panel.ask(seat, {
      role: pass === 'audit' ? 'critique' : 'review',
      round: pass === 'audit' ? 2 : 1,
      prompt: () => promptFor(work, table, assignment, pass),
      directory: work.directory,
      withOpenFindings: pass === 'review' && open.length > 0,
    });
    if (setback) {
      const halves = setback.kind === 'too-long' ? halve(pieces) : [];
      await Promise.all(
        halves.map((half, index) =>
          carryOut({ seat, pieces: half, withText: withText && !index, open: index ? [] : open }),
        ),
      );
      if (halves.length) return;
      if (setback.kind !== 'budget') seat.failure ??= setback;
      // What is too long even at its smallest is so for every other batch too.
      if (setback.kind === 'too-long' && pieces.every(({ body }) => body.length <= 4000))
        seat.down ??= setback;
      for (const { path } of pieces) missed.get(seat)?.add(path);
      return;
    }
    const shown = [...new Set(pieces.map(({ path }) => path))].flatMap((path) => changed.get(path) ?? []);
    const found = await groundFindings(
      work,
      { name: seat.name, family: seat.reviewer.family },
      answer,
      shown.length ? shown : work.files,
    );
    raised.push(...found);
    for (const { place, severity, file, line, claim } of found) {
      if (place && !work.docket.knows({ file, claim, evidence: place.anchor.pieces.join('\n') })) {
        panel.options.onEvent?.({
          type: 'finding',
          reviewer: seat.name,
          finding: { severity, file, line, claim },
        });
      }
    }
    if (withText && work.text) reading.record(seat.key, work.text);
    await resolve(work, open, answer);
  }

  const assignments = await plan(work, table, seats, pass);
  await Promise.all(assignments.map(carryOut));
  work.docket.admit(raised, true);
  for (const { seat, pieces } of assignments) {
    for (const { path } of pieces) {
      const file = changed.get(path);
      if (file && !missed.get(seat)?.has(path)) reading.record(ledgerKey(seat, pass), file);
    }
  }
  for (const seat of seats) {
    if (seat.down && unreadBy(work, table, seat, pass).length) seat.failure ??= seat.down;
  }
  // The text needs one reader: if the one that was asked is down, the next is.
  const textFailed = assignments.some(({ seat, withText }) => withText && seat.down);
  if (textFailed && isTextUnread(work, table))
    await readChange(
      work,
      table,
      seats.filter(({ down }) => !down),
    );
}
