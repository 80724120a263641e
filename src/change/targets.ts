import { realpathSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { Project } from '../config/project.js';
import { MAX_DIFF_BYTES } from '../git/diff.js';
import { currentBranch, defaultBase, requireCommit, resolveCommits, shortRef } from '../git/queries.js';
import { parentsOf, rangeOf, type Range } from '../git/range.js';
import type { Repository } from '../git/repository.js';
import { editTree, emptyTree, type Scratch } from '../git/scratch.js';
import { directoryTree, pendingTree, untrackedFiles } from '../git/working-tree.js';
import { UserError } from '../model/errors.js';
import { isInside } from '../support/files.js';
import { suggest } from '../support/suggest.js';
import { plural } from '../support/text.js';
import { draftFromPatch } from './from-patch.js';
import { diffRange, draftFromRange } from './from-range.js';
import { readInput } from './inputs.js';
import { finishSubject, type Description, type Privacy, type Subject } from './subject.js';

const PLAIN = ['branch', 'uncommitted', 'staged'] as const;
const WITH_VALUE = { commit: 'commit:REV', diff: 'diff:FILE', pr: 'pr:N', dir: 'dir:PATH' } as const;

export interface Target {
  kind: (typeof PLAIN)[number] | keyof typeof WITH_VALUE;
  value: string;
}

/** Where changes are read from. */
export interface Origin {
  project: Project;
  scratch: Scratch;
  privacy: Privacy;
}

export interface DescribedRange {
  range: Range;
  description: Description;
}

export function parseTarget(text: string): Target {
  const [name = '', value = ''] = text.trim().split(/:(.*)/s);
  const kind = name.toLowerCase() as Target['kind'];
  if (value ? Object.hasOwn(WITH_VALUE, kind) : (PLAIN as readonly string[]).includes(kind))
    return { kind, value };
  throw new UserError(
    `--target: "${text}" is not a target. ${suggest(text, [...PLAIN, ...Object.values(WITH_VALUE)])}`,
  );
}

function repositoryOf({ repository, cwd }: Project): Repository {
  if (repository) return repository;
  throw new UserError(
    `${cwd} is not in a git repository. Pass --repo-dir, or use --target diff:FILE or dir:PATH.`,
  );
}

export async function branchRange(
  { project, scratch }: Origin,
  base?: string | null,
  head = 'HEAD',
): Promise<DescribedRange> {
  const repository = repositoryOf(project);
  const [tip, branch, against] = await Promise.all([
    requireCommit(repository, head),
    currentBranch(repository),
    base ?? defaultBase(repository),
  ]);
  if (!against) throw new UserError('No main branch was found to compare with. Name one with --base REF.');
  const range = await rangeOf(scratch, tip, [await requireCommit(repository, against)]);
  const name = shortRef(head === 'HEAD' && branch ? branch : head).replace(
    /^([0-9a-f]{7})[0-9a-f]{33,}$/,
    '$1',
  );
  const notes = range.commits.length
    ? []
    : [
        `${name} has no commits that ${shortRef(against)} lacks. For other work, use --target uncommitted or commit:REV.`,
      ];
  return {
    range,
    description: { kind: 'branch', label: `${name} against ${shortRef(against)}`, branch: name, notes },
  };
}

async function commitRange({ project, scratch }: Origin, value: string): Promise<DescribedRange> {
  const repository = repositoryOf(project);
  const [from, to] = value.split(/\.\.\.?/);
  const tip = await requireCommit(repository, (to ?? from) || 'HEAD');
  const published =
    to === undefined
      ? (await parentsOf(scratch, tip)).slice(0, 1)
      : [await requireCommit(repository, from || 'HEAD')];
  return { range: await rangeOf(scratch, tip, published), description: { kind: 'commit', label: value } };
}

async function untrackedNote(repository: Repository, under?: string): Promise<string[]> {
  const { length } = await untrackedFiles(repository, under);
  return length
    ? [`${plural(length, 'untracked file')} not reviewed. To include one, run "git add -N FILE".`]
    : [];
}

async function pendingRange(
  { project, scratch }: Origin,
  kind: 'staged' | 'uncommitted',
): Promise<DescribedRange> {
  const repository = repositoryOf(project);
  const [tip, [head], notes] = await Promise.all([
    pendingTree(repository, scratch, kind === 'staged'),
    resolveCommits(repository, ['HEAD']),
    kind === 'staged' ? [] : untrackedNote(repository),
  ]);
  const range = { base: head ?? (await emptyTree(scratch)), tip, commits: [] };
  return { range, description: { kind, label: `${kind} changes`, notes } };
}

export function directoryOf(cwd: string, value: string): string {
  const path = resolve(cwd, value);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new UserError(`--target: there is no directory ${value}. Check the path.`);
}

/** Every file of a directory counts as new. In a repository, that is its tracked files as they are on disk. */
async function directoryRange({ project, scratch }: Origin, value: string): Promise<DescribedRange> {
  const { repository, cwd } = project;
  const directory = directoryOf(cwd, value);
  const description: Description = { kind: 'dir', label: value };
  if (!repository || !isInside(repository.root, directory)) {
    return {
      range: { base: await emptyTree(scratch), tip: await directoryTree(scratch, directory), commits: [] },
      description,
    };
  }
  const under = relative(repository.root, directory).replaceAll(sep, '/');
  const tip = await pendingTree(repository, scratch, false);
  const inside = await scratch.git([
    'ls-tree',
    '-r',
    '-z',
    '--name-only',
    tip,
    '--',
    `:(literal)${under || '.'}`,
  ]);
  const removals = inside
    .split('\0')
    .flatMap((path) => (path ? { path, mode: '0', id: '0'.repeat(tip.length) } : []));
  const base = under ? await editTree(scratch, tip, removals) : await emptyTree(scratch);
  return {
    range: { base, tip, commits: [] },
    description: { ...description, notes: await untrackedNote(repository, under) },
  };
}

/** The two trees that a target compares. Not for `diff:` and `pr:`, which have none. */
export function targetRange(origin: Origin, { kind, value }: Target, base?: string): Promise<DescribedRange> {
  if (kind === 'branch') return branchRange(origin, base);
  if (kind === 'commit') return commitRange(origin, value);
  if (kind === 'dir') return directoryRange(origin, value);
  if (kind === 'staged' || kind === 'uncommitted') return pendingRange(origin, kind);
  throw new UserError(`--target ${kind}: has no files to work on. Use branch, uncommitted or dir:PATH.`);
}

export async function rangeSubject(
  { scratch, privacy }: Origin,
  { range, description }: DescribedRange,
): Promise<Subject> {
  return finishSubject(await draftFromRange(scratch, await diffRange(scratch, range), privacy), description);
}

export async function patchSubject(
  origin: Origin,
  path: string,
  text: Partial<Description>,
): Promise<Subject> {
  const patch = await readInput(origin.project, '--target', path, MAX_DIFF_BYTES);
  return finishSubject(await draftFromPatch(patch, path, origin.privacy), {
    kind: 'diff',
    label: path,
    ...text,
  });
}
