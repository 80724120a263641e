import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from '../support/files.js';
import { gitIn, withoutGitVariables, type Git } from './run.js';

/** Larger files are neither scanned nor sent. */
export const MAX_FILE_BYTES = 16 << 20;

/** The objects that a scratch repository borrows. */
export interface ObjectStore {
  objectsDir: string;
  objectFormat: string;
  commonDir: string;
}

/**
 * A throwaway bare repository that borrows the user's objects and has none of their configuration, attributes,
 * filters, merge drivers or hooks. Nothing read through it is altered or decrypted. It has no refs.
 */
export interface Scratch {
  directory: string;
  git: Git;
  /** The same repository, run from another directory with more variables. */
  gitAt(cwd: string, env: Record<string, string>): Git;
}

function configuration(objectFormat: string): string {
  const standard = objectFormat === 'sha1';
  return `[core]
repositoryformatversion = ${standard ? 0 : 1}
bare = true
symlinks = false
quotePath = false
attributesFile = /dev/null
excludesFile = /dev/null
bigFileThreshold = ${MAX_FILE_BYTES}
[user]
name = adversarial-review
email = adversarial-review@localhost
${standard ? '' : `[extensions]\nobjectformat = ${objectFormat}\n`}`;
}

export function createScratch(store: ObjectStore | null): Scratch {
  // Laid out by hand, as `git init` would cost every push another process.
  const directory = temporaryDirectory();
  for (const name of ['objects/info', 'refs', 'info']) mkdirSync(join(directory, name), { recursive: true });
  const write = (name: string, text: string) => writeFileSync(join(directory, name), text);
  write('HEAD', 'ref: refs/heads/main\n');
  write('config', configuration(store?.objectFormat ?? 'sha1'));
  write('info/attributes', '* -text -eol -filter -ident -working-tree-encoding !diff !merge\n');
  if (store) {
    write('objects/info/alternates', `${store.objectsDir}\n`);
    const shallow = join(store.commonDir, 'shallow');
    if (existsSync(shallow)) copyFileSync(shallow, join(directory, 'shallow'));
  }
  const isolated = {
    ...withoutGitVariables(),
    GIT_DIR: directory,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
  };
  const gitAt = (cwd: string, env: Record<string, string>) => gitIn(cwd, { ...isolated, ...env });
  return { directory, git: gitAt(directory, {}), gitAt };
}

export function emptyTree(scratch: Scratch): Promise<string> {
  return scratch.git(['hash-object', '-t', 'tree', '--stdin'], { input: '' });
}

/** A file's place in a tree. Mode `0` stands for no file. */
export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

/** The id of each path in `tree`. For one that is not there, something that is no id. */
export async function idsAt(scratch: Scratch, tree: string, paths: string[]): Promise<string[]> {
  if (!paths.length) return [];
  const input = paths.map((path) => `${tree}:${path.replaceAll('\n', ' ')}\n`).join('');
  return (await scratch.git(['cat-file', '--batch-check=%(objectname)'], { input })).split('\n');
}

/** `tree` with some entries replaced. */
export async function editTree(scratch: Scratch, tree: string, entries: TreeEntry[]): Promise<string> {
  const env = { GIT_INDEX_FILE: join(temporaryDirectory(), 'index') };
  await scratch.git(['read-tree', tree], { env });
  const input = entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join('');
  await scratch.git(['update-index', '-z', '--index-info'], { env, input });
  return scratch.git(['write-tree', '--missing-ok'], { env });
}
