import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { withoutGitVariables } from '../git/run.js';
import { CLI_PATH } from '../package-files.js';
import type { Job } from '../review/job.js';
import { hashesOf } from '../review/recorded.js';
import type { Review } from '../review/review.js';
import { listRuns, Run, type Claim } from '../store/runs.js';
import { withLock } from '../support/lock.js';
import { digest } from '../support/text.js';
import { orderLines } from './order.js';

export interface Launch {
  /** Running reviews that this one takes the place of. */
  superseded: Run[];
  /** Whether anyone is waiting for the result, now or at the next push. */
  awaited: boolean;
  hidden: boolean;
}

export function stopRun(run: Run): void {
  const claim = run.liveClaim();
  try {
    if (claim) process.kill(claim.pid, 'SIGTERM');
  } catch {
    // It ended by itself just now.
  }
}

/** Starts a detached worker for the job, unless one is doing exactly that already. */
export async function launch(
  job: Job,
  review: Review,
  { superseded, awaited, hidden }: Launch,
): Promise<Run> {
  const { stateDir, subjects, settings } = job;
  const hashes = hashesOf(job);
  const facts = subjects.map(({ target, change, checks }) => [
    target.label,
    change.title,
    change.body,
    checks.map(({ id }) => id),
  ]);
  const key = digest(
    hashes.join(),
    JSON.stringify([facts, review.table.seats.map((seat) => seat.key), settings.config.depth]),
  );
  const pushes = subjects.flatMap(({ branch, tree, target }) =>
    tree && target.kind === 'push' ? { branch, tip: tree } : [],
  );

  for (const old of superseded) {
    // After a clean rebase the old review is still reading the right patches.
    if (old.liveClaim()?.hashes.join() === hashes.join()) continue;
    old.markSeen();
    stopRun(old);
  }

  const { run, handedOver } = await withLock(join(stateDir, 'runs'), () => {
    const same = listRuns(stateDir).find((each) => each.liveClaim()?.key === key);
    if (same) return { run: same };
    const fresh = new Run(stateDir);
    fresh.saveReport({ ...review.report(), id: fresh.id });
    // With any of our streams inherited, whoever reads git's output would wait for the worker.
    const worker = spawn(process.execPath, [CLI_PATH, 'hook', 'worker'], {
      cwd: job.cwd,
      env: withoutGitVariables(),
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    worker.on('error', () => {}).unref();
    const claim: Claim = { pid: worker.pid ?? 0, key, hashes, pushes };
    fresh.claim(claim);
    return {
      run: fresh,
      handedOver: pipeline(orderLines({ job, id: fresh.id, hidden }), worker.stdin).catch(() => {}),
    };
  });
  if (awaited) run.markUnseen();
  await handedOver;
  return run;
}
