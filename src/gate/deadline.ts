import { DEFAULT_WAIT_SECONDS } from '../model/config.js';
import { UserError } from '../model/errors.js';

// Reading and checking the commits comes before any wait, and has a limit of its own.
const READING_LIMIT_MS = 60_000;
const LEAST_READING_MS = 5000;
// Servers drop an idle SSH connection after about six minutes, and git holds one open while hooks run.
const SSH_LIMIT_MS = 240_000;
const SSH_SHARED_LIMIT_MS = 60_000;

export interface SshPush {
  gitStartedAt: number;
  ourStartAt: number;
  /** Whether another hook may still run after ours. */
  followed: boolean;
}

/** The moment by which everything of ours, the question included, must be over. */
export function sshDeadline({ gitStartedAt, ourStartAt, followed }: SshPush): number {
  return Math.min(gitStartedAt + SSH_LIMIT_MS, followed ? ourStartAt + SSH_SHARED_LIMIT_MS : Infinity);
}

export const readingMs = (deadline: number): number =>
  Math.max(Math.min(READING_LIMIT_MS, deadline - Date.now()), LEAST_READING_MS);

export function readInTime<T>(deadline: number, work: Promise<T>): Promise<T> {
  const ms = readingMs(deadline);
  const message = `Reading the commits took over ${Math.round(ms / 1000)} s. Review them with "adversarial-review run".`;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new UserError(message)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function waitMs(setting: number | null, onTerminal: boolean): number {
  return (setting ?? DEFAULT_WAIT_SECONDS[onTerminal ? 'terminal' : 'elsewhere']) * 1000;
}
