import { pruneSnapshots } from '../change/room.js';
import { createScratch } from '../git/scratch.js';
import { HUGE_LINES, lineCount } from '../model/change.js';
import { messageOf } from '../model/errors.js';
import { runRecorded } from '../review/recorded.js';
import { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { interruption, sleep } from '../support/processes.js';
import { readOrder } from './order.js';

// Long enough for a hook that is still following to print the report and mark it seen.
const HANDOVER_MS = 400;

/** The detached process that reviews one job, whether or not its hook waits for it. */
export async function work(): Promise<void> {
  const signal = interruption();
  const { job, id, hidden } = await readOrder(process.stdin);
  // Every prompt is garbage after its call, and V8 would let the heap double before it collects them.
  if (job.subjects.some(({ change }) => lineCount(change) > HUGE_LINES)) {
    (await import('node:v8')).setFlagsFromString('--heap-growing-percent=20');
  }
  const run = new Run(job.stateDir, id);
  try {
    const scratch = job.store && createScratch(job.store);
    const report = await runRecorded(job, run, {
      id,
      scratch,
      signal,
      onEvent: (event) => attempt(() => run.addEvent(event)),
    });
    if (signal.aborted) return;
    for (let waited = 0; run.isUnseen() && waited < HANDOVER_MS; waited += 20) await sleep(20);
    if (hidden || run.isUnseen()) await (await import('./notify.js')).notify(report);
    attempt(pruneSnapshots);
  } catch (error) {
    const report = run.report();
    if (report)
      run.saveReport({ ...report, notes: [...report.notes, `The review failed: ${messageOf(error)}.`] });
  }
}
