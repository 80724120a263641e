import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HUGE_LINES, lineCount, type Change } from '../model/change.js';
import type { Report } from '../model/report.js';
import { recordHistory } from '../store/history.js';
import { listRuns, pruneRuns, type Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { makePrivateDirectory } from '../support/files.js';
import { sleep } from '../support/processes.js';
import type { Exchange } from './events.js';
import { openReview, type Job, type Live } from './job.js';
import { keysOf } from './recall.js';
import type { Review } from './review.js';

export const hashesOf = (job: Job): string[] =>
  keysOf(job.subjects.flatMap(({ change }) => change.files.filter(({ leftOut }) => !leftOut)));

/** The diff is kept for reports that show it. Of a huge one, only the files with findings are. */
function worthKeeping(change: Change, { findings }: Report): Change {
  const paths = new Set(findings.map(({ file }) => file));
  return lineCount(change) <= HUGE_LINES
    ? change
    : { ...change, files: change.files.filter(({ path }) => paths.has(path)) };
}

/** Keeps a finished review for `show` and `stats`. */
export function keep(run: Run, review: Review, report: Report): void {
  const problem = attempt(() => {
    run.saveChange(worthKeeping(review.change, report));
    run.saveReport(report);
    recordHistory(run.stateDir, report);
    pruneRuns(run.stateDir);
  });
  if (problem) report.notes.push(`This report could not be stored, so "show" will not have it: ${problem}.`);
}

/** What an earlier review is reading right now is about to be in the ledger, and need not be paid for again. */
async function waitForOverlapping(job: Job, run: Run, { signal, onEvent }: Live): Promise<void> {
  const mine = new Set(hashesOf(job));
  const earlier = listRuns(job.stateDir).filter(
    (other) => other.id < run.id && other.liveClaim()?.hashes.some((hash) => mine.has(hash)),
  );
  if (earlier.length) onEvent?.({ type: 'waiting' });
  while (earlier.some((other) => other.liveClaim()) && !signal?.aborted) await sleep(50);
}

/** Reviews a job that `run` has claimed, and keeps its prompts, answers and report there. */
export async function runRecorded(job: Job, run: Run, live: Live): Promise<Report> {
  const { artifactsDir, useCache } = job.switches;
  const stopHeartbeat = run.keepAlive();
  const problems = new Set<string | null>();
  const onExchange = ({ name, markdown }: Exchange) => {
    attempt(() => run.saveArtifact(name, markdown));
    if (artifactsDir)
      problems.add(attempt(() => writeFileSync(join(makePrivateDirectory(artifactsDir), name), markdown)));
  };
  try {
    if (useCache) await waitForOverlapping(job, run, live);
    const review = await openReview(job, {
      ...live,
      onExchange,
      onProgress: (report) => attempt(() => run.saveReport(report)),
    });
    const report = await review.run();
    const [problem] = [...problems].filter(Boolean);
    if (problem) report.notes.push(`--save-artifacts: ${problem}.`);
    keep(run, review, report);
    attempt(run.finish);
    return report;
  } finally {
    stopHeartbeat();
  }
}
