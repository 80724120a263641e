import type { Scratch } from '../git/scratch.js';
import { runningHarnesses } from '../harness/detect.js';
import { atLeast } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { openReview, type Job } from '../review/job.js';
import { keep } from '../review/recorded.js';
import type { Review } from '../review/review.js';
import { activeFindings, currentReport } from '../review/stored-reports.js';
import { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { plural, printable } from '../support/text.js';
import { waitMs } from './deadline.js';
import type { Keyboard } from './keyboard.js';
import { Printer, type Output } from './printer.js';

const QUESTION_MS = 20_000;

export interface Hold {
  what: 'push' | 'PR';
  scratch: Scratch;
  /** Takes the text instead of stderr. Nothing is asked then. */
  output?: Output;
  /** When everything must be over, whatever the settings. */
  deadline: number;
  superseded: Run[];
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
  const stop = await keyboard.wantsToStop(question, what === 'push' ? 'Push now' : 'Create the PR', ms);
  if (stop) process.stderr.write(`adversarial-review  You stopped the ${what}.\n`);
  return stop;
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
      printer.stillRunning();
      return await ask(keyboard, report, options);
    }
    printer.checks(review.report());
    const { run, ended, skipped } = await wait(job, review, options, printer, keyboard);
    const report = currentReport(run);
    printer.late(run);
    if (ended && report) {
      attempt(run.markSeen);
      printer.report(report, ending);
      printer.stillRunning();
    } else {
      printer.say(
        `The review is not finished, and ${ending}. For its findings: adversarial-review show --wait`,
      );
    }
    return !skipped && (await ask(keyboard, report, options));
  } finally {
    keyboard?.close();
  }
}
