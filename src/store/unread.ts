import { join } from 'node:path';
import { readCachedJson, writeAtomic } from '../support/files.js';
import type { Patch } from './ledger.js';

const MAX_AGE_MS = 14 * 24 * 3600 * 1000;
const MAX_DESTINATIONS = 20;

/** A file of an earlier push. The ledger tells whether it has been read since. */
export interface PushedFile extends Patch {
  path: string;
  oldMode: string;
  oldId: string;
  id: string;
  /** When it was first pushed. */
  at: number;
  /** The seats that were to read it, until it has joined a later push once. */
  owedBy: string[];
}

type Stored = Record<string, PushedFile[]>;

const pathIn = (stateDir: string) => join(stateDir, 'unread.json');

/** What the last push to `destination` had not been read when it began. */
export function readUnread(stateDir: string, destination: string): PushedFile[] {
  const files = readCachedJson<Stored>(pathIn(stateDir))?.[destination];
  return Array.isArray(files)
    ? files.filter(
        (file) => Date.now() - file?.at < MAX_AGE_MS && [file.steps, file.owedBy].every(Array.isArray),
      )
    : [];
}

export async function saveUnread(stateDir: string, destination: string, files: PushedFile[]): Promise<void> {
  if (!files.length && !readUnread(stateDir, destination).length) return;
  const { withLock } = await import('../support/lock.js');
  await withLock(pathIn(stateDir), () => {
    const others = Object.entries(readCachedJson<Stored>(pathIn(stateDir)) ?? {}).filter(
      ([name]) => name !== destination,
    );
    writeAtomic(
      pathIn(stateDir),
      JSON.stringify(Object.fromEntries([...others.slice(-MAX_DESTINATIONS), [destination, files]])),
    );
  });
}
