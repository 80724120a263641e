import { readFileSync } from 'node:fs';
import { codeOf } from '../model/errors.js';

/** The fields of Linux's /proc/PID/stat from the state on, or null elsewhere. */
export function processStatus(pid: number): string[] | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return null;
  }
}

export function isAlive(pid: number): boolean {
  try {
    // A container without an init process keeps dead ones as zombies.
    return pid > 0 && process.kill(pid, 0) && processStatus(pid)?.[0] !== 'Z';
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A signal that aborts, with the signal's name as its reason, when this process is told to stop. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) process.exit(exitCodeFor(controller.signal));
      controller.abort(name);
      // Time to stop the reviewers and to store what is already paid for.
      setTimeout(() => process.exit(exitCodeFor(controller.signal)), 2000).unref();
    });
  }
  return controller.signal;
}

export function exitCodeFor({ reason }: AbortSignal): number {
  return reason === 'SIGINT' ? 130 : reason === 'SIGHUP' ? 129 : 143;
}
