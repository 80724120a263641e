import { UserError } from '../model/errors.js';
import { splitOutput } from './run.js';
import { emptyTree, type Scratch } from './scratch.js';

export const MAX_COMMITS = 5000;

export interface Commit {
  id: string;
  message: string;
}

/** What lies between two trees or commits, and the commits that lead from one to the other, oldest first. */
export interface Range {
  base: string;
  tip: string;
  commits: Commit[];
}

/** Those of `ids` that no other one contains. */
export async function independent(scratch: Scratch, ids: string[]): Promise<string[]> {
  if (ids.length < 2) return ids;
  return splitOutput(await scratch.git(['merge-base', '--independent', ...ids]));
}

/** Several published parents stand for their automatic merge, so that only what a person added shows. */
async function baseOf(scratch: Scratch, boundaries: string[]): Promise<string> {
  const [first, ...others] = await independent(scratch, boundaries);
  let base = first ?? (await emptyTree(scratch));
  for (const other of others) {
    // Exit 1 only means conflicts.
    const merge = ['merge-tree', '--write-tree', '--allow-unrelated-histories', base, other];
    const [tree = ''] = splitOutput(await scratch.git(merge, { allow: [1] }));
    base = await scratch.git(['commit-tree', '-m', 'base', '-p', base, '-p', other, tree]);
  }
  return base;
}

/** The commits of `tip` that none of `published` contains. With none, base and tip are the same. */
export async function rangeOf(scratch: Scratch, tip: string, published: string[]): Promise<Range> {
  const output = await scratch.git(
    [
      'rev-list',
      '--boundary',
      '--topo-order',
      `--max-count=${MAX_COMMITS + 1}`,
      '--encoding=UTF-8',
      '--no-commit-header',
      '--format=%x00%m%H%n%B',
      '--ignore-missing',
      '--stdin',
    ],
    { input: `${tip}\n${published.map((id) => `^${id}\n`).join('')}` },
  );
  const commits: Commit[] = [];
  const boundaries: string[] = [];
  for (const record of splitOutput(output, '\0')) {
    const end = record.indexOf('\n');
    const id = record.slice(1, end);
    if (record.startsWith('-')) boundaries.push(id);
    else commits.unshift({ id, message: record.slice(end).trim() });
  }
  if (commits.length > MAX_COMMITS) {
    throw new UserError(
      `The change has more than the limit of ${MAX_COMMITS} commits. Review a part with "run --target commit:A..B".`,
    );
  }
  return { base: commits.length ? await baseOf(scratch, boundaries) : tip, tip, commits };
}

export async function parentsOf(scratch: Scratch, commit: string): Promise<string[]> {
  return splitOutput(await scratch.git(['rev-parse', `${commit}^@`]));
}
