import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../model/errors.js';
import { gitIn, withoutGitVariables, type Git } from './run.js';

export interface Repository {
  /** The top of the working tree; the git directory itself in a bare repository. */
  root: string;
  /** The main checkout, when this is a linked worktree; otherwise `root`. */
  mainRoot: string;
  gitDir: string;
  /** Shared by all worktrees. */
  commonDir: string;
  objectsDir: string;
  objectFormat: string;
  bare: boolean;
  /** Runs in `root` with the user's own configuration, and none that a caller injected by variable. */
  git: Git;
}

const USER_CONFIG_VARIABLES = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'];

/** The repository around `cwd`, or null. Only a git hook should pass `inherit`, to obey git's own `GIT_DIR`. */
export async function findRepository(cwd: string, { inherit = false } = {}): Promise<Repository | null> {
  const env = withoutGitVariables();
  for (const name of USER_CONFIG_VARIABLES) if (process.env[name]) env[name] = process.env[name];
  const questions = ['--git-dir', '--git-common-dir', '--git-path', 'objects', '--show-object-format'];
  // In a bare repository the last question fails, after the others are answered.
  const output = await gitIn(cwd, inherit ? process.env : env)(
    ['rev-parse', '--path-format=absolute', ...questions, '--show-toplevel'],
    { allow: [128] },
  );
  if (output.startsWith('--path-format'))
    throw new UserError('This git is too old. Install git 2.38 or newer.');
  const [gitDir, commonDir, objectsDir, objectFormat, top] = output.split('\n');
  if (!gitDir || !commonDir || !objectsDir || !objectFormat) return null;
  const root = resolve(top ?? gitDir);
  return {
    root,
    mainRoot: gitDir !== commonDir && basename(commonDir) === '.git' ? dirname(commonDir) : root,
    gitDir,
    commonDir,
    objectsDir,
    objectFormat,
    bare: !top,
    git: gitIn(root, { ...env, GIT_DIR: gitDir, ...(top ? { GIT_WORK_TREE: top } : {}) }),
  };
}

export async function requireRepository(cwd: string): Promise<Repository> {
  const repository = await findRepository(cwd);
  if (repository) return repository;
  throw new UserError(`${cwd} is not in a git repository. Change to one, or run "git init".`);
}

/** Where this repository's installation record, ledger, runs and dismissals live. */
export function stateDirectory(repository: Repository): string {
  return join(repository.commonDir, 'adversarial-review');
}
