import type { Subject } from '../change/subject.js';
import { addUsage, type Report, type Usage } from '../model/report.js';
import type { Exchange, ReviewEvent } from '../review/events.js';
import { openReview, type Live, type Terms } from '../review/job.js';
import type { Budget } from '../review/panel.js';
import { recordHistory } from '../store/history.js';
import { attempt } from '../support/attempt.js';
import { plural } from '../support/text.js';
import type { PrivateCopy } from './copy.js';
import { endingOf, upheld, type Ending } from './endings.js';
import { attemptFix } from './fixer.js';
import type { PrivateState } from './private-state.js';
import type { Iteration } from './result.js';
import type { Roles } from './roles.js';

export interface LoopOptions {
  copy: PrivateCopy;
  state: PrivateState;
  roles: Roles | null;
  terms: Terms;
  live: Live & { budget: Budget };
  maxIterations: number;
  /** Runs a step that the user waits for. */
  waitFor: <T>(heading: string, step: (onEvent: (event: ReviewEvent) => void) => Promise<T>) => Promise<T>;
  saveArtifact: (name: string, text: string) => void;
}

/** Edit and review again, from the review of the real code on. */
export class Loop {
  readonly reports: Report[];
  readonly iterations: Iteration[] = [];
  readonly notes: string[] = [];
  usage: Usage;
  /** The change that the last report is about. */
  subject: Subject;

  constructor(
    first: Report,
    readonly options: LoopOptions,
  ) {
    this.reports = [first];
    this.usage = first.usage;
    this.subject = options.copy.subject;
  }

  get report(): Report {
    return this.reports.at(-1) as Report;
  }

  /** Whether the last review read every edited file. One that is back as the base has it needs no reading. */
  get verified(): boolean {
    const { copy } = this.options;
    const unread = new Set(this.report.coverage.skipped.map(({ file }) => file));
    return this.subject.tree === copy.tree && !copy.edited.some(({ path }) => unread.has(path));
  }

  async run(): Promise<Ending> {
    const { roles, live, maxIterations } = this.options;
    for (let ending: Ending | null = null; ; ending = roles ? await this.#iterate(roles) : 'incomplete') {
      if (live.signal?.aborted) return 'interrupted';
      const { notes, reviewers, coverage } = this.report;
      const reasons = [...notes, ...[...reviewers, ...coverage.skipped].map(({ reason }) => reason)];
      const outOfBudget = reasons.some((reason) => reason?.includes(live.budget.setback.reason));
      ending ??= endingOf({ reports: this.reports, maxIterations, verified: this.verified, outOfBudget });
      if (ending) return ending;
    }
  }

  /** Calls are paid for whatever becomes of the patch. What they say of it is not yet true of the real code. */
  #spend({ reviewers, usage }: Pick<Report, 'reviewers' | 'usage'>): void {
    this.usage = addUsage(this.usage, usage);
    const entry = { ...this.report, reviewers, usage, findings: [], fixed: [] };
    attempt(() => recordHistory(this.options.terms.stateDir, entry));
  }

  /** Returns an ending if there is nothing new to review. */
  async #iterate({ fixer, judges }: Roles): Promise<Ending | null> {
    const { copy, state, terms, live, waitFor, saveArtifact } = this.options;
    const number = this.iterations.length + 1;
    const save = (name: string, text: string) => saveArtifact(`iteration-${number}-${name}`, text);
    const saveAs = (step: string) => (exchange: Exchange) =>
      save(`${step}-${exchange.name}`, exchange.markdown);

    const due = upheld(this.report);
    const task = { number, due, copy, subject: this.subject, terms };
    const { iteration, setback, spent, notes } = await waitFor(
      `iteration ${number}: ${fixer.name} is fixing ${plural(due.length, 'finding')}`,
      (onEvent) => attemptFix(fixer, { ...task, live: { ...live, onEvent, onExchange: saveAs('edit') } }),
    );
    this.iterations.push(iteration);
    this.notes.push(
      ...notes,
      ...(setback ? [`${fixer.name} could not fix: ${setback.reason.replace(/\.$/, '')}.`] : []),
    );
    this.#spend({ reviewers: [spent], usage: spent.usage });
    if (setback) return setback.kind === 'budget' ? 'budget' : 'fixer-failed';
    if (!iteration.edits.length) return 'no-edits';

    await copy.writeTree();
    save('patch.diff', await copy.maskedPatch());
    const subject = await copy.patchedSubject();
    const report = await waitFor(`iteration ${number}: reviewing the edits`, async (onEvent) => {
      const own = { stateDir: state.directory, useCache: true, onEvent, onExchange: saveAs('review') };
      return (await openReview({ ...terms, subjects: [subject] }, { ...live, ...judges, ...own })).run();
    });
    this.subject = subject;
    this.reports.push(report);
    iteration.outcome = report.outcome;
    save('report.json', JSON.stringify(report, null, 2));
    this.#spend(report);
    return null;
  }
}
