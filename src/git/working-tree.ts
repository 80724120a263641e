import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../model/errors.js';
import { temporaryDirectory } from '../support/files.js';
import type { Repository } from './repository.js';
import { splitOutput } from './run.js';
import type { Scratch } from './scratch.js';

/**
 * The tree that a commit would have now: of the index, or of every tracked file as it is on disk. Git works on
 * a copy of the index and writes objects to the scratch repository, so the user's own stay untouched. Their
 * clean filters do run, so a file that is encrypted in commits is encrypted here too.
 */
export async function pendingTree(
  repository: Repository,
  scratch: Scratch,
  stagedOnly: boolean,
): Promise<string> {
  if (repository.bare) throw new UserError('A bare repository has no working tree. Use --target commit:REV.');
  const env = {
    GIT_INDEX_FILE: join(temporaryDirectory(), 'index'),
    GIT_OBJECT_DIRECTORY: join(scratch.directory, 'objects'),
  };
  const index = join(repository.gitDir, 'index');
  // Git compares the index's own time with each file's to catch edits made in the same instant.
  if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
  const quiet = [
    '-c',
    'core.hooksPath=/dev/null',
    '-c',
    'core.splitIndex=false',
    '-c',
    'core.safecrlf=false',
  ];
  if (!stagedOnly) await repository.git([...quiet, 'add', '-u'], { env });
  return repository.git([...quiet, 'write-tree', '--missing-ok'], { env });
}

export async function untrackedFiles(repository: Repository, under = ''): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--exclude-standard', '--', `:(top,literal)${under}`];
  return splitOutput(await repository.git(args), '\0');
}

const LEFT_OUT = ['node_modules/**', 'adversarial-review.local.md', '.apache-magpie-local/**'];

/** A directory outside any repository, as a tree. Its `.gitignore` files are obeyed. */
export async function directoryTree(scratch: Scratch, directory: string): Promise<string> {
  const git = scratch.gitAt(directory, { GIT_WORK_TREE: directory });
  await git([
    '-c',
    'core.symlinks=true',
    'add',
    '-A',
    '--',
    '.',
    ...LEFT_OUT.map((glob) => `:(exclude,glob)**/${glob}`),
  ]);
  return git(['write-tree']);
}
