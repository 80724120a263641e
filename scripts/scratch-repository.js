// Throwaway repositories for the demo and the evaluation.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

// A hook's GIT_DIR would point git at the real repository, and the user's own configuration may sign
// commits or name a hooks directory. HOME stays, because the reviewers' logins are there.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Sample',
  GIT_AUTHOR_EMAIL: 'sample@example.com',
  GIT_COMMITTER_NAME: 'Sample',
  GIT_COMMITTER_EMAIL: 'sample@example.com',
};

/** execa, with nothing of the user's git in its environment. */
export const isolated = execa({ env, extendEnv: false, stdin: 'ignore' });

// Ctrl-C reaches the children too, and they write into the scratch directory as they stop.
// So a signal only sets this code, and the caller exits once its child has.
let signalCode;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => (signalCode = 128 + constants.signals[signal]));

export function exitIfInterrupted() {
  if (signalCode) process.exit(signalCode);
}

/** A directory that is removed when the process ends. */
export function scratchDirectory() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'review-sample-')));
  process.on('exit', () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

export async function createRepository(cwd) {
  mkdirSync(cwd, { recursive: true });
  const git = (...args) => isolated('git', args, { cwd });
  await git('init', '-q', '-b', 'main');
  // git reads the user's ignore file even when no configuration names it.
  await git('config', 'core.excludesFile', '/dev/null');
  async function commitAll(message) {
    await git('add', '--all');
    await git('commit', '-q', '--allow-empty', '-m', message);
  }
  return { git, commitAll };
}
