import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UserError } from '../model/errors.js';
import { attempt } from '../support/attempt.js';
import type { EditedFile } from './copy.js';
import { decode, encode, splice, withLineFeeds } from './file-text.js';

interface Write {
  name: string;
  path: string;
  before: Buffer;
  after: Buffer;
}

function prepare(root: string, { path: name, original, splices }: EditedFile): Write {
  const path = join(root, name);
  const refuse = (why: string) => new UserError(`${name} ${why}, so no file was changed.`);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) throw refuse('is gone');
  if (!stats.isFile() || realpathSync(path) !== path)
    throw refuse('is no plain file, or lies behind a symlink');
  const before = readFileSync(path);
  const text = decode(before);
  // Git may have checked the file out with other line endings than it stores.
  if (withLineFeeds(text) !== withLineFeeds(original))
    throw refuse('differs from what was reviewed (it has other edits, or a git filter rewrites it)');
  return { name, path, before, after: encode(splices.reduce(splice, text)) };
}

/**
 * Writes every edited file under `root`, or throws and leaves all as they were. It never yields, so no signal
 * handler can come between two files, and each is replaced in one step, with its mode and owner.
 */
export function applyEdits(root: string, files: EditedFile[]): void {
  const realRoot = realpathSync(root);
  const writes = files.map((file) => prepare(realRoot, file));
  writes.forEach(({ name, path, after }, index) => {
    try {
      writeFileAtomic.sync(path, after);
    } catch (error) {
      const stuck = writes
        .slice(0, index)
        .filter((done) => attempt(() => writeFileAtomic.sync(done.path, done.before)));
      const result = stuck.length
        ? `${stuck.map((each) => each.name).join(', ')} could not be put back, and kept the edits`
        : 'no file was changed';
      throw new UserError(`${name} could not be written (${messageOf(error)}), so ${result}.`);
    }
  });
}
