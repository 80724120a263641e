import { spawn } from 'node:child_process';

// Its stdin closes when we release it or end, and it then ends itself and its sleeper.
const SCRIPT = `(sleep "$1" && { echo "$3" >&2; kill -s KILL "$2"; }) & read -r _; kill -s KILL 0`;
const LAST_WORDS = 'adversarial-review  Not reviewed: reading the commits took too long. The push goes on.';

/**
 * Runs `work`, and kills this process if that takes over `ms`. No timer of our own could: a pattern that
 * backtracks never gives the event loop a turn. The installed hook lets the push go on however we end.
 */
export async function underWatchdog<T>(ms: number, work: () => Promise<T>): Promise<T> {
  const args = ['-c', SCRIPT, 'sh', String(Math.ceil(ms / 1000)), String(process.pid), LAST_WORDS];
  const watchdog = spawn('/bin/sh', args, {
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
    env: { PATH: '/usr/bin:/bin' },
  });
  watchdog.on('error', () => {}).unref();
  try {
    return await work();
  } finally {
    watchdog.stdin.destroy();
  }
}
