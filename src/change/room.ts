import { readdirSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../git/scratch.js';
import { cacheDirectory } from '../support/directories.js';
import { makePrivateDirectory, removeDirectory, temporaryDirectory } from '../support/files.js';
import { tryLock } from '../support/lock.js';
import { digest } from '../support/text.js';
import { updateSnapshot } from './snapshot.js';
import type { Privacy } from './subject.js';

const KEPT_SLOTS = 3;
const UNUSED_MS = 14 * 24 * 3600 * 1000;

/** The private directory that reviewers run in. Its `repo/` does not change until `leave`. */
export interface Room {
  directory: string;
  leave(): void;
}

export interface RoomRequest {
  scratch: Scratch | null;
  tree: string | null;
  privacy: Privacy;
  /** What the kept snapshot belongs to, such as a repository's path. */
  owner: string;
  signal?: AbortSignal;
}

const slotsDirectory = () => join(cacheDirectory(), 'snapshots');

/** A kept slot that no live review holds; a throwaway one if all are held or the cache cannot be written. */
function takeSlot(owner: string | null): { slot: string; leave: () => void } {
  try {
    for (let index = 0; owner !== null && index < KEPT_SLOTS; index++) {
      const slot = makePrivateDirectory(join(slotsDirectory(), `${digest(owner)}-${index}`));
      const leave = tryLock(slot);
      if (!leave) continue;
      utimesSync(slot, new Date(), new Date());
      return { slot, leave };
    }
  } catch {
    // Falls through to the throwaway.
  }
  const slot = temporaryDirectory();
  return { slot, leave: () => removeDirectory(slot) };
}

export async function enterRoom({ scratch, tree, privacy, owner, signal }: RoomRequest): Promise<Room> {
  const { slot, leave } = takeSlot(tree ? owner : null);
  try {
    const directory = realpathSync(makePrivateDirectory(join(slot, 'fence', 'room')));
    // Tools that look upwards for a repository stop here, and never reach a home directory that is one.
    writeFileSync(join(slot, 'fence', '.git'), 'Not a repository.\n');
    for (const name of readdirSync(directory)) {
      if (name !== 'repo') rmSync(join(directory, name), { recursive: true, force: true });
    }
    const repo = makePrivateDirectory(join(directory, 'repo'));
    if (scratch && tree) await updateSnapshot(slot, repo, scratch, tree, privacy, signal);
    return { directory, leave };
  } catch (error) {
    leave();
    throw error;
  }
}

/** Removes the snapshots that no review has used for two weeks. Slow for large ones: call it with nobody waiting. */
export function pruneSnapshots(): void {
  for (const name of readdirSync(slotsDirectory()).filter((each) => /-\d$/.test(each))) {
    const slot = join(slotsDirectory(), name);
    const leave = Date.now() - statSync(slot).mtimeMs > UNUSED_MS && tryLock(slot);
    if (!leave) continue;
    rmSync(join(slot, 'manifest'), { force: true });
    removeDirectory(slot);
    leave();
  }
}
