import type { Scratch } from '../git/scratch.js';
import { runningHarnesses } from '../harness/detect.js';
import { atLeast } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { renderFinding, renderText, type TextOptions } from '../report/text.js';
import { openReview, type Job } from '../review/job.js';
import { keep } from '../review/recorded.js';
import type { Review } from '../review/review.js';
import { activeFindings, currentReport, lateRuns } from '../review/stored-reports.js';
import { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { textOptionsFor } from '../support/terminal.js';
import { plural, printable } from '../support/text.js';
import { waitMs } from './deadline.js';
import type { Keyboard } from './keyboard.js';

const QUESTION_MS = 20_000;

export type Output = (text: string) => void;

export interface Hold {
  what: 'push' | 'PR';
  scratch: Scratch;
  /** Takes the text instead of stderr. Nothing is asked then. */
  output?: Output;
  /** When everything must be over, whatever the settings. */
  deadline: number;
  superseded: Run[];
}

export const toStderr: Output = (text) => void process.stderr.write(text);

/** Prints for one hook, and remembers which findings it has shown in full. */
class Printer {
  readonly write: Output;
  readonly #options: TextOptions & { brief: string[] };

  constructor(
    private readonly job: Job,
    output?: Output,
  ) {
    this.write = output ?? toStderr;
    const layout = output ? { color: false, width: Infinity } : textOptionsFor(process.stderr);
    this.#options = { ...layout, verbose: job.switches.verbose, brief: [] };
  }

  report(report: Report, ending?: string): void {
    this.write(`${renderText(report, { ...this.#options, ending }).trimEnd()}\n`);
    this.#options.brief.push(...activeFindings(report).map(({ id }) => id));
  }

  checks(report: Report): void {
    const checks = new Set(this.job.subjects.flatMap((subject) => subject.checks.map(({ id }) => id)));
    for (const finding of activeFindings(report)
      .filter(({ id }) => checks.has(id))
      .slice(0, 20)) {
      this.write(`${renderFinding(finding, this.#options)}\n\n`);
      this.#options.brief.push(finding.id);
    }
  }

  /** Reviews that ended after an earlier hook had let go. */
  late(except?: Run): void {
    for (const run of lateRuns(this.job.stateDir).filter(({ id }) => id !== except?.id)) {
      const report = currentReport(run);
      attempt(run.markSeen);
      if (!report) continue;
      this.write('adversarial-review  From an earlier review, which ended after its hook had let go:\n');
      this.report(report);
      this.write('\n');
    }
  }
}

/** Follows a worker until it ends, the wait is up or Enter is pressed. Ctrl-C stops it. */
async function wait(job: Job, review: Review, hold: Hold, printer: Printer, keyboard: Keyboard | null) {
  const [{ launch, stopRun }, { follow }, { Progress }] = await Promise.all([
    import('./launch.js'),
    import('./follow.js'),
    import('./progress.js'),
  ]);
  const onTerminal = !hold.output && process.stderr.isTTY === true;
  const until = Math.min(
    performance.timeOrigin + waitMs(job.settings.config.wait_seconds, keyboard !== null),
    hold.deadline,
  );
  const hidden = !onTerminal && !hold.output && !runningHarnesses().length;
  const run = await launch(job, review, { superseded: hold.superseded, awaited: true, hidden });

  const seats = review.table.seats.filter(({ down }) => !down).map(({ name }) => name);
  const hint = keyboard
    ? `Enter: ${hold.what === 'push' ? 'push' : 'create the PR'} now`
    : `up to ${Math.max(Math.round((until - Date.now()) / 1000), 0)}s`;
  const progress = await Progress.start(
    printer.write,
    printable(`adversarial-review  asking ${seats.join(', ')} · ${hint}`),
    onTerminal,
  );
  const interrupt = (signal: NodeJS.Signals) => {
    progress.stop(true);
    attempt(run.markSeen);
    stopRun(run);
    process.exit(signal === 'SIGINT' ? 130 : 143);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  let skipped = false;
  let ended = false;
  keyboard?.onEnter(() => (skipped = true));
  try {
    ended = await follow(run, { onEvent: progress.onEvent, letGo: () => skipped || Date.now() >= until });
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    progress.stop(ended);
  }
  return { run, ended, skipped };
}

async function ask(
  keyboard: Keyboard | null,
  report: Report | null,
  { what, deadline }: Hold,
): Promise<boolean> {
  const { length } = activeFindings(report).filter(({ severity }) => atLeast(severity, 'high'));
  const ms = Math.floor(Math.min(QUESTION_MS, deadline - Date.now()));
  if (!keyboard || !length || ms < 2000) return false;
  const question = `${plural(length, 'serious finding')}. The ${what} goes on in ${Math.round(ms / 1000)}s.`;
  return keyboard.wantsToStop(question, what === 'push' ? 'Push now' : 'Create the PR', ms);
}

/** Reviews a job while a push or a PR waits, and prints the result. True if the user chose to stop. */
export async function hold(job: Job, options: Hold): Promise<boolean> {
  const printer = new Printer(job, options.output);
  const ending = `the ${options.what} goes on`;
  const own = new Run(job.stateDir);
  const review = await openReview(job, { id: own.id, scratch: options.scratch });
  printer.late();

  const interactive = !options.output && process.stderr.isTTY;
  const keyboard = interactive ? await (await import('./keyboard.js')).Keyboard.open() : null;
  try {
    if (!review.needsModels) {
      const report = await review.run();
      keep(own, review, report);
      printer.report(report, ending);
      return await ask(keyboard, report, options);
    }
    printer.checks(review.report(''));
    const { run, ended, skipped } = await wait(job, review, options, printer, keyboard);
    const report = currentReport(run);
    printer.late(run);
    if (ended && report) {
      attempt(run.markSeen);
      printer.report(report, ending);
    } else {
      printer.write(
        `adversarial-review  The review is not finished, and ${ending}. For its findings: adversarial-review show --wait\n`,
      );
    }
    return !skipped && (await ask(keyboard, report, options));
  } finally {
    keyboard?.close();
  }
}
