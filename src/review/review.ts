import type { Lineup } from '../backends/types.js';
import { ignoreMatcher, withheld } from '../change/file-kinds.js';
import type { Subject } from '../change/subject.js';
import { maskData, Masker } from '../checks/masker.js';
import type { Change } from '../model/change.js';
import { messageOf } from '../model/errors.js';
import type { Depth, Report } from '../model/report.js';
import type { Tracked } from '../model/tracked.js';
import { readDismissals, type Dismissal } from '../store/dismissals.js';
import { readMemory, remember, type Memory } from '../store/memory.js';
import { unique } from '../support/values.js';
import { assembleReport } from './assemble.js';
import { Case, Reading, type Site } from './case.js';
import { debate, undebated } from './debate/debate.js';
import { isTextUnread, plan, promptFor, readChange, unreadBy, type Table } from './first-round.js';
import { Panel, type PanelOptions } from './panel.js';
import type { Persona } from './personas.js';
import type { Brief } from './prompts/review.js';
import { recall } from './recall.js';
import { seatsFor, type Seat } from './seats.js';

export interface ReviewOptions extends Site, Omit<PanelOptions, 'rules'> {
  id: string;
  lineup: Lineup;
  personas: Persona[];
  brief: Brief;
  depth: Depth;
  /** Where the ledger, findings and dismissals live; null to use and keep none. */
  stateDir: string | null;
  /** False to read everything again, as if for the first time. */
  useCache: boolean;
  /** False to add nothing to the ledger. */
  record?: boolean;
  notes: string[];
  /** Called with the report so far, once the first round is in. */
  onProgress?: (report: Report) => void;
  /** Called with all that this review has for the ledger so far, whether or not it can be stored. */
  onLearned?: (news: Memory) => void;
}

/** The engine behind every entry point: recall, first round, debate, report. */
export class Review {
  readonly table: Table;
  readonly cases: Case[];
  readonly #stored: Tracked[];
  readonly #notes: string[];
  readonly #started = performance.now();

  private constructor(
    subjects: Subject[],
    private readonly options: ReviewOptions,
  ) {
    const { lineup, personas, brief, stateDir, useCache, privacy } = options;
    this.#notes = [...options.notes, ...lineup.notes];
    const memory = readMemory(stateDir);
    const masker = new Masker({ ...privacy, known: [] });
    // A term may have become private since these were stored.
    this.#stored = masker.terms ? maskData(memory.findings, masker.mask) : memory.findings;
    const panel = new Panel({ ...options, rules: privacy });
    this.table = {
      seats: seatsFor(lineup.chosen, personas, brief),
      panel,
      reading: new Reading(useCache ? memory.read : {}),
      brief,
    };
    const familyOf = (name: string) => this.table.seats.find((seat) => seat.name === name)?.reviewer.family;
    const ignored = ignoreMatcher(privacy.ignore);
    const isWithheld = (path: string) => path !== '' && withheld(path, ignored) !== null;
    const past = {
      stored: this.#stored,
      dismissals: this.#dismissals(),
      familyOf,
      isWithheld,
      issued: new Set<string>(),
    };
    this.cases = subjects.map((subject) => new Case(subject, past, options));
    if (this.table.seats.every(({ down }) => down)) this.#seatFallback();
  }

  static async open(subjects: Subject[], options: ReviewOptions): Promise<Review> {
    const review = new Review(subjects, options);
    for (const { subject, evidence, docket } of options.useCache ? review.cases : []) {
      Object.assign(
        docket,
        await recall(structuredClone(review.#stored), subject, docket.changeHash, evidence),
      );
      for (const { finding } of [...docket.open, ...docket.fixed])
        finding.dismissed = docket.isDismissed(finding);
    }
    return review;
  }

  #dismissals(): Dismissal[] {
    try {
      return this.options.stateDir === null ? [] : readDismissals(this.options.stateDir);
    } catch (error) {
      this.#notes.push(messageOf(error));
      return [];
    }
  }

  #seatFallback(): Seat[] {
    const { lineup, personas, brief } = this.options;
    const unseated = lineup.fallback.filter(
      (reviewer) => !this.table.seats.some((seat) => seat.reviewer === reviewer),
    );
    const seats = seatsFor(unseated, personas, brief);
    this.table.seats.push(...seats);
    return seats;
  }

  /** In `deep`, the seat that is to take a second look at a change in which nothing was found. */
  #auditor(work: Case): Seat | undefined {
    const { table } = this;
    if (this.options.depth !== 'deep' || work.docket.active().length) return undefined;
    if (table.seats.some((seat) => !unreadBy(work, table, seat, 'audit').length)) return undefined;
    return table.seats.findLast((seat) => !seat.down && !unreadBy(work, table, seat).length);
  }

  /** Whether `run` would call any model. */
  get needsModels(): boolean {
    const { table } = this;
    const able = table.seats.filter(({ down }) => !down);
    const needs = (work: Case) =>
      able.some((seat) => unreadBy(work, table, seat).length) ||
      isTextUnread(work, table) ||
      undebated(work, this.options.depth).length > 0 ||
      this.#auditor(work) !== undefined;
    return able.length > 0 && this.cases.some(needs);
  }

  /** The first-round calls that `run` would make. */
  async plannedCalls(): Promise<
    { reviewer: string; model: string | null; files: string[]; prompt: string }[]
  > {
    const calls = [];
    for (const work of this.cases) {
      for (const assignment of await plan(work, this.table, this.table.seats)) {
        const { seat, pieces } = assignment;
        const files = unique(pieces.map(({ path }) => path));
        calls.push({
          reviewer: seat.name,
          model: seat.model,
          files,
          prompt: promptFor(work, this.table, assignment),
        });
      }
    }
    return calls;
  }

  async run(): Promise<Report> {
    const { table, options } = this;
    for (const work of this.cases) {
      try {
        await readChange(work, table, table.seats);
        if (table.seats.every(({ failure }) => failure) && !options.signal?.aborted)
          await readChange(work, table, this.#seatFallback());
        const auditor = this.#auditor(work);
        if (auditor) await readChange(work, table, [auditor], 'audit');
        if (auditor && !auditor.failure && this.#auditor(work))
          work.notes.push(`The audit was left undone: ${options.budget.setback.reason}.`);
        if (undebated(work, options.depth).length) {
          await this.#save(work);
          options.onProgress?.(this.report());
          await debate(work, table, options.depth);
        }
        await this.#save(work);
      } finally {
        await work.close();
      }
    }
    return this.report(options.budget.setback.reason);
  }

  async #save({ docket }: Case): Promise<void> {
    const { stateDir, record = true } = this.options;
    const news = { read: this.table.reading.fresh, findings: [...docket.open, ...docket.fixed] };
    this.options.onLearned?.(news);
    if (stateDir === null || !record || (!news.findings.length && !Object.keys(news.read).length)) return;
    await remember(stateDir, news, docket.merged).catch((error) => {
      this.#notes.push(
        `This review could not be stored, so the next one will read the same again: ${messageOf(error)}.`,
      );
    });
  }

  /** Every subject's files and text as one change, for reports that show the diff. */
  get change(): Change {
    const changes = this.cases.map(({ subject }) => subject.change);
    const { title = null, body = null } = changes[0] ?? {};
    return {
      title,
      body,
      files: changes.flatMap(({ files }) => files),
      messages: changes.flatMap(({ messages }) => messages),
    };
  }

  /** The report as things stand. `pending` says why a working seat has not read something. */
  report(pending = 'it has not answered yet'): Report {
    const { id, depth, lineup } = this.options;
    const totalMs = Math.round(performance.now() - this.#started);
    return assembleReport(this.cases, this.table, {
      id,
      depth,
      lineup,
      pending,
      totalMs,
      notes: this.#notes,
    });
  }
}
