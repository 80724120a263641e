import type { Finding } from '../../model/finding.js';
import { DEPTHS, type Depth } from '../../model/report.js';
import type { Tracked } from '../../model/tracked.js';
import { plural } from '../../support/text.js';
import { MAX_ITEMS } from '../answers/parse.js';
import { pack } from '../batches.js';
import type { Case } from '../case.js';
import type { Table } from '../first-round.js';
import { caseText, debatePrompt } from '../prompts/debate.js';
import type { Seat } from '../seats.js';
import { assignCritics } from './critics.js';
import { enterAdditions, enterMoves } from './moves.js';
import { awaitsDefence, isCritique, isStalled, MAX_ROUNDS, standingAuthors } from './rules.js';

const ROUNDS: Record<Depth, number> = { quick: 0, standard: 1, deep: MAX_ROUNDS };

const critiquesOf = ({ debate }: Finding) => debate.filter(isCritique).length;

/** The findings whose debate has not been taken as far as `depth` asks. */
export function undebated({ docket }: Case, depth: Depth): Tracked[] {
  return docket.active().filter(({ finding, debated }) => {
    const unsettled = !finding.debate.length || finding.status === 'disputed';
    return unsettled && DEPTHS.indexOf(debated) < DEPTHS.indexOf(depth);
  });
}

/** One step of a round, for all seats at once. Returns the findings whose call failed. */
async function step(
  work: Case,
  table: Table,
  role: 'critique' | 'defend',
  round: number,
  shares: Map<Seat, Finding[]>,
): Promise<Finding[]> {
  const { corpus } = work.evidence;
  const calls = [...shares].flatMap(([seat, findings]) => {
    const { batchBytes } = seat.reviewer;
    const size = (finding: Finding) => Math.max(caseText(finding, corpus).length, batchBytes / MAX_ITEMS);
    return pack(findings, size, batchBytes).map(async (asked) => {
      const prompt = () => debatePrompt(role, asked, corpus, table.brief, work.access(seat));
      return {
        seat,
        asked,
        ...(await table.panel.ask(seat, { role, round, prompt, directory: work.directory })),
      };
    });
  });
  const failed: Finding[] = [];
  // Answers are entered in the seats' order, so that the result does not depend on who was quicker.
  for (const { seat, asked, answer, setback } of await Promise.all(calls)) {
    const speaker = { name: seat.name, family: seat.reviewer.family };
    if (answer) {
      await enterMoves(work, speaker, round, asked, answer);
      if (role === 'critique') await enterAdditions(work, speaker, asked, answer);
      continue;
    }
    failed.push(...asked);
    const undone = role === 'critique' ? 'went unexamined' : 'went undefended';
    work.notes.push(
      `${plural(asked.length, 'finding')} ${undone} by ${seat.name}: ${setback.reason.replace(/\.$/, '')}.`,
    );
  }
  return failed;
}

/** Critique and defence, round after round, until nothing is left to settle or `depth` allows no more. */
export async function debate(work: Case, table: Table, depth: Depth): Promise<void> {
  const able = () => table.seats.filter(({ down }) => !down);
  const interrupted = new Set<Finding>();
  const finished = new Set<Finding>();

  for (let pass = 0; pass < ROUNDS[depth] && able().length; pass++) {
    const due = undebated(work, depth)
      .map(({ finding }) => finding)
      .filter((finding) => !interrupted.has(finding) && !finished.has(finding));
    if (!due.length) break;
    // The first round was the review itself.
    const round = 2 + Math.max(pass, ...due.map(({ debate: turns }) => (turns.at(-1)?.round ?? 1) - 1));

    const before = new Map(due.map((finding) => [finding, critiquesOf(finding)]));
    const toExamine = due.filter(
      (finding) => !awaitsDefence(finding) && critiquesOf(finding) < ROUNDS[depth],
    );
    for (const finding of await step(work, table, 'critique', round, assignCritics(toExamine, able())))
      interrupted.add(finding);

    const present = new Set(work.docket.open.map(({ finding }) => finding));
    const challenged = due.filter(
      (finding) => present.has(finding) && awaitsDefence(finding) && !isStalled(finding),
    );
    const defences = able().map((seat): [Seat, Finding[]] => [
      seat,
      challenged.filter((each) => standingAuthors(each).includes(seat.name)),
    ]);
    for (const finding of await step(work, table, 'defend', round, new Map(defences)))
      interrupted.add(finding);

    const absent = table.seats.filter(({ down }) => down).map(({ name }) => name);
    for (const finding of challenged) {
      if (awaitsDefence(finding) && standingAuthors(finding).some((name) => absent.includes(name)))
        interrupted.add(finding);
    }

    for (const finding of due) {
      const silent = toExamine.includes(finding)
        ? critiquesOf(finding) === before.get(finding)
        : !challenged.includes(finding);
      if (silent || isStalled(finding) || awaitsDefence(finding)) finished.add(finding);
    }
  }
  // What a failure cut short is taken up again by the next run. A critic's late additions are not.
  for (const tracked of able().length ? undebated(work, depth) : []) {
    if (!interrupted.has(tracked.finding)) tracked.debated = depth;
  }
}
