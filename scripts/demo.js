// `npm start`: pushes a flawed change from a scratch repository, through the real hook and the machine's reviewers.
// Arguments go to `setup`: npm start -- --reviewers codex,gemini
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import colors from 'picocolors';
import { CHANGE, MESSAGE, START } from './demo-sample.js';
import {
  CLI,
  createRepository,
  exitIfInterrupted,
  isolated,
  scratchDirectory,
} from './scratch-repository.js';

const scratch = scratchDirectory();
const cwd = join(scratch, 'app');
const temporary = join(scratch, 'tmp');
mkdirSync(temporary);

/** An XDG directory in which our own files are scratch, while reviewers still find their logins. */
function withoutOurFiles(variable, fallback) {
  const real = resolve(process.env[variable] || join(homedir(), fallback));
  const view = join(scratch, variable);
  mkdirSync(view);
  for (const name of existsSync(real) ? readdirSync(real) : [])
    if (name !== 'adversarial-review') symlinkSync(join(real, name), join(view, name));
  return view;
}

const inSample = isolated({
  cwd,
  reject: false,
  env: {
    TMPDIR: temporary,
    XDG_DATA_HOME: withoutOurFiles('XDG_DATA_HOME', '.local/share'),
    XDG_CACHE_HOME: withoutOurFiles('XDG_CACHE_HOME', '.cache'),
    ADVERSARIAL_REVIEW_MODE: 'on-push',
    ADVERSARIAL_REVIEW_WAIT_SECONDS: process.env.ADVERSARIAL_REVIEW_WAIT_SECONDS ?? '600',
  },
});

/** Runs a command as the user would have typed it, and returns whether it succeeded. */
async function perform(name, ...args) {
  console.log(colors.bold(`\n$ ${name} ${args.join(' ')}`));
  const command = name === 'git' ? ['git', args] : [process.execPath, [CLI, ...args]];
  return !(await inSample(...command, { stdout: 'inherit', stderr: 'inherit' })).failed;
}

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
}

/** The hook's worker writes to the cache as it exits, and removes its temporary directory last. */
async function workerExit() {
  const isThere = () => readdirSync(temporary).some((name) => name.startsWith('adversarial-review-'));
  for (let tries = 0; tries < 100 && isThere(); tries++) await sleep(50);
}

/** The review can outlast the push, after Enter or Ctrl-C, and needs its repository until it has ended. */
async function finishReview() {
  const pushEnded = Date.now();
  const latest = await inSample(process.execPath, [CLI, 'show', '--wait', '--format', 'json'], {
    stderr: 'inherit',
  });
  await workerExit();
  exitIfInterrupted();
  if (!latest.failed && Date.parse(JSON.parse(latest.stdout).createdAt) > pushEnded)
    await perform('adversarial-review', 'show', '--format', 'text');
}

const { git, commitAll } = await createRepository(cwd);
await git('init', '-q', '--bare', '-b', 'main', '../remote.git');
await git('remote', 'add', 'origin', '../remote.git');
write(START);
await commitAll('Store accounts');
await git('push', '-q', '-u', 'origin', 'main');
console.log(`Made a scratch repository and its remote in ${scratch}.`);

const isSetUp = await perform('adversarial-review', 'setup', '--yes', '--no-gh', ...process.argv.slice(2));
exitIfInterrupted();
if (!isSetUp) process.exit(1);

await git('switch', '-q', '-c', 'password-reset');
write(CHANGE);
await commitAll(MESSAGE);
console.log(
  `\nCommitted "${MESSAGE}". It leaks a made-up token, which the built-in checks look for,` +
    '\nand has mistakes in src/reset.js that only a model can find.',
);

const pushed = await perform('git', 'push', 'origin', 'password-reset');
await finishReview();
console.log(
  `\n${pushed ? 'The push went through, as findings are advice.' : 'The push was stopped.'} The scratch repository is now removed.` +
    `\nTo review your own pushes, run this in your repository: node "${CLI}" setup`,
);
process.exitCode = pushed ? 0 : 1;
