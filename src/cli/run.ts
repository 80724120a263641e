import { Printer } from '../gate/printer.js';
import { withProgress } from '../gate/progress.js';
import type { Report } from '../model/report.js';
import { openReview, type Job, type Live } from '../review/job.js';
import { hashesOf, runRecorded } from '../review/recorded.js';
import type { Review } from '../review/review.js';
import { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { exitCodeFor, interruption } from '../support/processes.js';
import { deliver, outputsFrom, type OutputFlags } from './output.js';
import { openTarget, readSubject, type TargetFlags } from './target.js';

export type RunFlags = TargetFlags & OutputFlags;

/** Runs a review that the user is waiting for. `review` is the job as opened, before any call. */
export function runWithProgress(job: Job, record: Run, live: Live, review: Review): Promise<Report> {
  if (!review.needsModels) return runRecorded(job, record, live);
  const soFar = review.report();
  new Printer(job).checks(soFar);
  attempt(() => {
    record.claim({ pid: process.pid, key: record.id, hashes: hashesOf(job), pushes: [] });
    record.saveReport(soFar);
  });
  return withProgress(`reviewing ${soFar.target.label}`, (onEvent) =>
    runRecorded(job, record, { ...live, onEvent }),
  );
}

export async function run(flags: RunFlags): Promise<void> {
  const outputs = outputsFrom(flags);
  const signal = interruption();
  const opened = await openTarget(flags);
  const subject = await readSubject(opened, flags);
  const job = { ...opened.terms, subjects: [subject] };
  const record = new Run(job.stateDir);
  const live = { id: record.id, scratch: opened.origin.scratch, signal };
  const review = await openReview(job, live);
  if (flags.dryRun) return (await import('./dry-run.js')).printDryRun(review, outputs.format === 'json');

  const report = await runWithProgress(job, record, live, review);
  if (signal.aborted) process.exitCode = exitCodeFor(signal);
  else await deliver(report, subject.change, outputs);
}
