import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { isDryRun } from '../../src/gate/ancestors.js';
import { sshDeadline } from '../../src/gate/deadline.js';
import { isSsh } from '../../src/git/push.js';
import { isAlive } from '../../src/support/processes.js';
import { BUGGY, EXPIRY, filesIn, finds, project, token, until } from '../helpers/project.js';

const HANGS = { review: { sleepMs: 120_000 } };
const HANGS_ONCE = { review: [{ sleepMs: 120_000 }, { findings: [] }] };
const NO_WAIT = { wait_seconds: 0, depth: 'quick' };

function worker(box) {
  const runs = join(box.repo, '.git/adversarial-review/runs');
  const claims = readdirSync(runs).map((id) => join(runs, id, 'running.json'));
  return JSON.parse(box.read(claims.findLast(existsSync))).pid;
}

/** A reviewer that answers only once `open()` is called. */
async function gated(scripts, settings) {
  const box = await project(scripts, settings);
  const gate = join(box.root, 'gate');
  box.reconfigure({ commands: { one: `${box.commands.one}; until [ -e ${gate} ]; do sleep 0.05; done` } });
  return Object.assign(box, { open: () => box.write({ [gate]: '' }) });
}

test.each([
  ['exits with an error', { exit: 55, stderr: 'boom \x1b[2J' }, 'error', 1],
  ['says nothing', '', 'error', 2],
  ['answers in prose', 'Looks fine!', 'error', 2],
  ['hangs', { sleepMs: 120_000 }, 'unavailable', 1],
])('a push succeeds, and is not clean, when a reviewer %s', async (_, review, status, calls) => {
  const box = await project({ bad: { review }, good: {} }, { timeout_minutes: review.sleepMs ? 0.08 : 1 });
  await box.commit({ 'a.js': 'a\n' });
  expect(await box.pushed()).not.toContain('\x1b');
  expect(await box.show()).toMatchObject({
    outcome: 'partial',
    verdict: 'ship-with-caveats',
    reviewers: [{ status }, { status: 'ok' }],
  });
  expect(box.calls().filter(({ name }) => name === 'bad')).toHaveLength(calls);
  expect((await box.cli(['show', '--fail-on', 'low'])).exitCode).toBe(3);
});

test.each(['yes', 'no-such-program', 'cat', 'kill -9 $$'])(
  'a push succeeds when its only reviewer is `%s`',
  async (command) => {
    const box = await project();
    await box.commit({ 'a.js': '{"findings":[]}\n' });
    await box.pushed(undefined, { env: { ADVERSARIAL_REVIEW_AGENT: command } });
    expect(await box.show()).toMatchObject({ outcome: 'not-reviewed', verdict: null });
  },
);

test('an unusable answer is asked for again, with the reason', async () => {
  const box = await project(
    { one: { review: ['Sure!', { findings: [EXPIRY, 'junk'] }] } },
    { depth: 'quick' },
  );
  await box.commit({ 'auth.js': BUGGY });
  expect(await box.run()).toMatchObject({ outcome: 'findings', notes: [expect.stringContaining('item 2')] });
  expect(box.calls()[1].prompt).toMatch(/could not be used: it held no complete JSON/);
});

test('when the wait is up the push goes on; the checks came first, and the rest comes in show --wait', async () => {
  const box = await gated({ one: finds(EXPIRY) }, NO_WAIT);
  await box.commit({ 'auth.js': BUGGY, 'key.js': `"${token()}"\n` });
  expect(await box.pushed()).toMatch(/A secret[^]*show --wait/);
  expect(await box.show()).toMatchObject({
    outcome: 'not-reviewed',
    notes: [expect.stringContaining('still running')],
  });
  const waiting = box.show('--wait');
  box.open();
  expect(await waiting).toMatchObject({
    outcome: 'findings',
    findings: [{ reviewers: ['builtin'] }, { claim: EXPIRY.claim }],
  });
});

test('late findings reach the desktop, and the next push of any branch, once', async () => {
  const box = await gated({ one: { review: { when: 'auth.js', answer: { findings: [EXPIRY] } } } }, NO_WAIT);
  box.script(
    join(box.bin, 'notify-send'),
    `echo "$@" > ${box.root}/n && mv ${box.root}/n ${box.root}/notified`,
  );
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed(undefined, { env: { DISPLAY: ':0' } });
  box.open();
  await until(() => existsSync(join(box.root, 'notified')));
  expect(box.read(join(box.root, 'notified'))).toContain('1 finding, the worst high, for origin/work');

  await box.git('switch', '-q', '-c', 'other', 'main');
  const patient = { env: { ADVERSARIAL_REVIEW_WAIT_SECONDS: '50' } };
  await box.commit({ 'b.js': 'b\n' });
  expect(await box.pushed(undefined, patient)).toMatch(/earlier review[^]*expired token/);
  await box.commit({ 'c.js': 'c\n' });
  expect(await box.pushed(undefined, patient)).not.toContain('expired token');
});

test('late findings appear at a next push that has no new commits', async () => {
  const box = await gated({ one: finds(EXPIRY) }, NO_WAIT);
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  expect(await box.pushed(['origin', 'HEAD:other'])).toContain('still running');
  const pid = worker(box);
  box.open();
  await until(() => !isAlive(pid));
  expect(await box.pushed(['origin', 'HEAD:main'])).toContain(EXPIRY.claim);
});

test('the watchdog ends a process that never yields, and spares one that finishes', async () => {
  const box = await project();
  const { outputFiles } = await build({ entryPoints: ['src/gate/watchdog.ts'], format: 'esm', write: false });
  const run = (work) =>
    box.exec(process.execPath, ['--input-type=module', '-e', `${outputFiles[0].text}\n${work}`]);
  expect(await run('await underWatchdog(500, async () => { for (;;); });')).toMatchObject({
    signal: 'SIGKILL',
    stderr: expect.stringContaining('took too long'),
  });
  expect(await run('await underWatchdog(2000, async () => {}); setTimeout(() => {}, 3000);')).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
});

test('ten pushes at once, and a run, share one review', async () => {
  const box = await gated({ one: finds(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  const remotes = Array.from({ length: 10 }, (_, index) => join(box.root, `${index}.git`));
  for (const remote of remotes) await box.git('clone', '-q', '--bare', box.remote, remote);
  const pushes = Promise.all(remotes.map((remote) => box.pushed([remote, 'work'])));
  await until(() => box.calls().length);
  const run = box.run();
  box.open();
  for (const output of await pushes) expect(output).toContain(EXPIRY.claim);
  expect((await run).outcome).toBe('findings');
  expect(box.calls()).toHaveLength(1);
});

test('an amended push cancels the review that it supersedes', async () => {
  const box = await project({ one: HANGS_ONCE }, NO_WAIT);
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed();
  const { pid } = await until(() => box.calls()[0]);
  box.write({ 'a.js': 'amended\n' });
  await box.git('commit', '-qa', '--amend', '--no-edit');
  await box.pushed(['-f', 'origin', 'work']);
  await until(() => !isAlive(pid));
  expect((await box.show('--wait')).outcome).toBe('clean');
});

test('a push on top leaves the running review alone, with its own snapshot, and its findings are not lost', async () => {
  const box = await gated({ one: { review: [{ findings: [EXPIRY] }, { findings: [] }] } }, NO_WAIT);
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  const first = await until(() => box.calls()[0]);
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(filesIn(await until(() => box.calls()[1]))).toEqual(['b.js']);
  expect(readdirSync(join(first.cwd, 'repo')).sort()).toEqual(['README.md', 'auth.js']);
  box.open();
  expect(await box.show('--wait')).toMatchObject({
    outcome: 'findings',
    findings: [{ claim: EXPIRY.claim }],
  });
  expect((await box.show()).outcome).toBe('findings');
});

test('a killed worker lets the push go, and leaves no reviewer, lock or running state', async () => {
  const box = await project({ one: HANGS_ONCE });
  await box.commit({ 'a.js': 'a\n' });
  const push = box.pushed();
  const { pid } = await until(() => box.calls()[0]);
  process.kill(worker(box), 'SIGKILL');
  expect(await push).toContain('stopped before it finished');
  await until(() => !isAlive(pid));
  expect((await box.show('--wait')).outcome).toBe('not-reviewed');
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(await box.show()).toMatchObject({ outcome: 'clean', coverage: { reviewed: ['a.js', 'b.js'] } });
});

test('Ctrl-C stops the push and the reviewers', async () => {
  const box = await project({ one: HANGS });
  await box.commit({ 'a.js': 'a\n' });
  const push = box.push();
  const { pid } = await until(() => box.calls()[0]);
  process.kill(-push.pid, 'SIGINT');
  expect((await push).failed).toBe(true);
  await until(() => !isAlive(pid));
  expect(await box.git('ls-remote', 'origin', 'work')).toBe('');
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s ends run and its reviewers', async (signal, code) => {
  const box = await project({ one: HANGS });
  await box.commit({ 'a.js': 'a\n' });
  const run = box.cli(['run']);
  const { pid } = await until(() => box.calls()[0]);
  run.kill(signal);
  expect(await run).toMatchObject({ exitCode: code, stdout: '' });
  await until(() => !isAlive(pid));
  expect(readdirSync(box.tmp)).toEqual([]);
});

test('over SSH the wait ends with the time that an earlier hook has left, whatever the setting', async () => {
  const box = await gated({ one: {} }, { wait_seconds: 3000 });
  box.script(join(box.bin, 'fake-ssh'), 'for last; do :; done; exec sh -c "$last"');
  await box.commit({ 'a.js': 'a\n' });
  const env = {
    GIT_SSH_COMMAND: 'fake-ssh',
    GIT_SSH_VARIANT: 'simple',
    ADVERSARIAL_REVIEW_HOOK_STARTED: String(Math.floor(Date.now() / 1000) - 239),
  };
  expect(await box.pushed([`host:${box.remote}`, 'work'], { env })).toContain('show --wait');
  box.open();
  expect((await box.show('--wait')).outcome).toBe('clean');
});

test('the SSH limits, SSH URLs and dry runs are told apart', () => {
  expect(sshDeadline({ gitStartedAt: 0, ourStartAt: 5000, followed: false })).toBe(240_000);
  expect(sshDeadline({ gitStartedAt: 0, ourStartAt: 5000, followed: true })).toBe(65_000);
  expect(sshDeadline({ gitStartedAt: 0, ourStartAt: 200_000, followed: true })).toBe(240_000);
  const urls = [
    'git@host:a/b',
    'ssh://host/a',
    'host:/a',
    'https://host/a',
    'file:///a',
    '/a:b',
    'C:/a',
    'ext::x',
  ];
  expect(urls.filter(isSsh)).toEqual(urls.slice(0, 3));
  const lines = [
    'push -un',
    'push origin --dry-run',
    'push -n --no-dry-run',
    'push -o -n',
    'push --no-verify',
    'push -onew',
  ];
  expect(lines.filter((line) => isDryRun(line.split(' ')))).toEqual(lines.slice(0, 2));
});

test('review_on_commit has the answer ready for the push, and is quiet during a rebase', async () => {
  const box = await project({ one: finds(EXPIRY) }, { review_on_commit: true, depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  await until(() => box.calls().length);
  await box.show('--wait');
  const output = await box.pushed();
  expect(output).toContain(EXPIRY.claim);
  expect(output).not.toContain('asking');

  await box.exec('git', ['-c', 'core.hooksPath=/dev/null', 'commit', '--allow-empty', '-m', 'Empty']);
  const replaying = `echo new > new.js && git add . && git -c core.hooksPath=/dev/null commit -qm New && "${process.execPath}" "$CLI" hook post-commit`;
  const { CLI } = await import('../helpers/sandbox.js');
  await box.exec('git', ['rebase', '--exec', replaying, 'HEAD~'], { env: { CLI }, reject: true });
  await box.show('--wait');
  expect(box.calls()).toHaveLength(1);
});

test('review_on_commit drops a review that the next commit supersedes', async () => {
  const box = await project({ one: HANGS_ONCE }, { review_on_commit: true });
  await box.commit({ 'a.js': 'a\n' });
  const { pid } = await until(() => box.calls()[0]);
  await box.commit({ 'b.js': 'b\n' });
  await until(() => !isAlive(pid));
  expect(filesIn(await until(() => box.calls()[1]))).toEqual(['a.js', 'b.js']);
  await box.show('--wait');
});

test('with no cache directory to write to, and with damaged records, a push is still reviewed', async () => {
  const box = await project({ one: finds(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  const state = join(box.repo, '.git/adversarial-review');
  const records = readdirSync(state, { recursive: true }).filter(
    (name) => /\.jsonl?$/.test(name) && name !== 'installation.json',
  );
  for (const content of ['{"vers', 'null', '{"version":1}']) {
    box.write(Object.fromEntries(records.map((name) => [join(state, name), content])));
    rmSync(join(box.home, '.cache'), { recursive: true, force: true });
    box.write({ [join(box.home, '.cache')]: 'not a directory' });
    await box.commit({ 'auth.js': `${BUGGY}// ${content}\n` });
    expect(await box.pushed()).toContain(EXPIRY.claim);
  }
});
