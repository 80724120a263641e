import { messageOf, UserError } from '../model/errors.js';
import { readUpTo } from '../support/streams.js';
import type { GitOptions } from './run.js';
import type { Scratch } from './scratch.js';

export const MAX_DIFF_BYTES = 64 << 20;

/** One file of a diff. A merge has one old side for each parent. */
export interface FileDiff {
  path: string;
  oldPath: string | null;
  oldModes: string[];
  oldIds: string[];
  mode: string;
  id: string;
  /** Its part of the patch, from `diff --git` on. */
  patch: string;
}

export const isAbsent = (id: string): boolean => /^0+$/.test(id);

export function tooLarge(): UserError {
  return new UserError(
    `The change is larger than the limit of ${MAX_DIFF_BYTES >> 20} MB of diff. Review a part with "run --target commit:A..B" or "dir:PATH".`,
  );
}

async function diffTree(scratch: Scratch, args: string[], options: GitOptions = {}): Promise<string> {
  const flags = ['-r', '-M', '--no-abbrev', '--no-color', '--no-ext-diff', '--no-textconv'];
  try {
    const output = scratch.git.stream(['diff-tree', ...flags, ...args], options);
    return (await readUpTo(MAX_DIFF_BYTES, output, tooLarge)).toString();
  } catch (error) {
    if (!/unable to read [0-9a-f]{40}/.test(messageOf(error))) throw error;
    throw new UserError(
      'A version of a changed file is missing, as in a partial clone. To fetch it, view the commits with "git log -p".',
      { cause: error },
    );
  }
}

/** Reads NUL-separated `--raw` records from `at` on, and returns where they end. */
function readRecords(output: string, at: number, files: FileDiff[]): number {
  const field = () => output.slice(at, (at = output.indexOf('\0', at) + 1) - 1);
  while (output[at] === ':') {
    const record = field();
    const parents = record.search(/[^:]/);
    const parts = record.slice(parents).split(' ');
    const oldPath = parents === 1 && parts.at(-1)?.startsWith('R') ? field() : null;
    files.push({
      path: field(),
      oldPath,
      oldModes: parts.slice(0, parents),
      mode: parts[parents] ?? '',
      oldIds: parts.slice(parents + 1, 2 * parents + 1),
      id: parts[2 * parents + 1] ?? '',
      patch: '',
    });
  }
  return at;
}

/** The patches come in the records' order. A file that changes type has two, under the same first line. */
function attachPatches(files: FileDiff[], text: string): void {
  let index = -1;
  let previous = '';
  for (const patch of text.split(/(?<=\n)(?=diff --git )/)) {
    const heading = patch.slice(0, patch.indexOf('\n'));
    if (heading !== previous) index++;
    previous = heading;
    const file = files[index];
    if (file) file.patch += patch;
  }
}

function readDiff(output: string): FileDiff[] {
  const files: FileDiff[] = [];
  attachPatches(files, output.slice(readRecords(output, 0, files) + 1));
  return files;
}

export async function diffBetween(scratch: Scratch, base: string, tip: string): Promise<FileDiff[]> {
  return readDiff(await diffTree(scratch, ['-z', '--raw', '-p', base, tip]));
}

/** Each commit's own diff. For a merge, the files that differ from every parent, without patches. */
export async function diffEach(scratch: Scratch, commits: string[]): Promise<FileDiff[][]> {
  const input = `${commits.join('\n')}\n`;
  const each = ['--stdin', '--root', '--always', '-z', '--raw'];
  const sections = async (args: string[]) => {
    const output = await diffTree(scratch, [...each, ...args], { input });
    let end = 0;
    return commits.map((id, index) => {
      const start = output.indexOf(`${id}\0`, end) + id.length + 1;
      const next = commits[index + 1];
      end = next ? output.indexOf(`${next}\0`, start) : output.length;
      return readDiff(output.slice(start, end));
    });
  };
  const plain = await sections(['-p']);
  // Without -c a merge shows nothing, so only an empty diff can be one.
  if (plain.every((files) => files.length)) return plain;
  const combined = await sections(['-c']);
  return plain.map((files, index) => (files.length ? files : (combined[index] ?? [])));
}
