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

/** By destination: what the last push to it had not been read when it began. */
export function readUnread(stateDir: string): Stored {
  const isCurrent = (file: PushedFile) =>
    Date.now() - file?.at < MAX_AGE_MS && [file.steps, file.owedBy].every(Array.isArray);
  const lists = Object.entries(readCachedJson<Stored>(pathIn(stateDir)) ?? {});
  return Object.fromEntries(
    lists.flatMap(([name, files]) => (Array.isArray(files) ? [[name, files.filter(isCurrent)]] : [])),
  );
}

/** Sets one destination's files. Those with a hash in `adopted` are no other destination's any more. */
export async function saveUnread(
  stateDir: string,
  destination: string,
  files: PushedFile[],
  adopted: string[],
): Promise<void> {
  if (!files.length && !adopted.length && !readUnread(stateDir)[destination]?.length) return;
  const { withLock } = await import('../support/lock.js');
  await withLock(pathIn(stateDir), () => {
    const others = Object.entries(readUnread(stateDir))
      .filter(([name]) => name !== destination)
      .map(([name, list]) => [name, list.filter(({ hash }) => !adopted.includes(hash))]);
    writeAtomic(
      pathIn(stateDir),
      JSON.stringify(Object.fromEntries([...others.slice(-MAX_DESTINATIONS), [destination, files]])),
    );
  });
}
