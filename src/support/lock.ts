import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import { codeOf } from '../model/errors.js';
import { makePrivateDirectory } from './files.js';
import { isAlive, sleep } from './processes.js';

// A holder renews its lock while it lives, so that a killed one's lock lapses.
const OPTIONS = { realpath: false, stale: 5000, update: 1000, onCompromised: () => {} };

function quietly(release: () => void): () => void {
  return () => {
    try {
      release();
    } catch {
      // It had lapsed already.
    }
  };
}

/** Runs `work`, which must be short, while no other process does so for `path`. */
export async function withLock<T>(path: string, work: () => T): Promise<T> {
  makePrivateDirectory(dirname(path));
  for (let tries = 0; ; tries++) {
    let release;
    try {
      release = quietly(lockfile.lockSync(path, OPTIONS));
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || tries > 500) throw error;
      await sleep(20);
      continue;
    }
    try {
      return work();
    } finally {
      release();
    }
  }
}

/** Takes a lock for a long time, and returns its release; null if a live process holds it. */
export function tryLock(path: string): (() => void) | null {
  const holder = `${path}.pid`;
  try {
    // A holder that was only asleep, with its laptop or behind Ctrl-Z, has not renewed its lock and still needs it.
    const asleep = isAlive(Number(readFileSync(holder, { encoding: 'utf8', flag: 'a+' })));
    const release = quietly(
      lockfile.lockSync(path, asleep ? { ...OPTIONS, stale: 24 * 3600 * 1000 } : OPTIONS),
    );
    writeFileSync(holder, String(process.pid));
    return release;
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return null;
    throw error;
  }
}
