import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, sandbox } from '../helpers/sandbox.js';
import { machine } from './machine.js';

const SLOWLY = { timeout: 20_000 };

/** A command that ignores SIGTERM, has a child, and writes both process ids to a file. */
const stubborn = (file) =>
  `trap '' TERM; sleep 600 & echo $$ $! >"${file}.new"; mv "${file}.new" "${file}"; wait`;

async function expectGone(pids) {
  const states = () =>
    execa('/bin/ps', ['-o', 'stat=', '-p', pids.trim().replace(' ', ',')], { reject: false });
  // A zombie is dead too: in a container nobody may reap it.
  await expect.poll(async () => (await states()).stdout.replace(/Z\S*|\s/g, ''), SLOWLY).toBe('');
}

test('a command gets the prompt, its role and the private directory', async () => {
  const here = machine();
  const reply = await here.run('cat; echo " $ADVERSARIAL_REVIEW_ROLE $PWD"', {
    role: 'critique',
    prompt: 'é $x',
  });
  expect(reply).toEqual({ ok: true, text: `é $x critique ${here.room}\n`, model: null, usage: null });
});

test('a command need not read its prompt', async () => {
  expect(await machine().run('echo done', { prompt: 'x'.repeat(5e6) })).toMatchObject({
    ok: true,
    text: 'done\n',
  });
});

test('nothing that points at the checkout or configures us reaches a reviewer', async () => {
  const withheld = [
    'GIT_DIR',
    'GIT_CONFIG_KEY_0',
    'ADVERSARIAL_REVIEW_PRIVATE_TERMS',
    'PWD',
    'OLDPWD',
    'INIT_CWD',
  ];
  const more = ['npm_config_local_prefix', 'CLAUDE_PROJECT_DIR', 'CLAUDE_CODE_MESSAGING_TOKEN'];
  const here = machine({
    ...Object.fromEntries([...withheld, ...more].map((name) => [name, '/checkout'])),
    MY_KEY: 'kept',
  });
  const { text } = await here.run('env');
  expect(text).not.toContain('/checkout');
  expect(text).toContain('MY_KEY=kept');
  expect(text).toContain(`PATH=${here.bin}:${dirname(process.execPath)}`);
});

test('a timeout kills the whole group', async () => {
  const here = machine();
  const reply = await here.run(stubborn(join(here.root, 'pids')), { timeoutMs: 1500 });
  expect(reply).toMatchObject({ kind: 'timeout', reason: expect.stringContaining('timeout_minutes') });
  await expectGone(here.read('pids'));
});

test('so does cancelling, and a cancelled call starts nothing', async () => {
  const here = machine();
  const controller = new AbortController();
  const reply = here.run(stubborn(join(here.root, 'pids')), { signal: controller.signal });
  await expect.poll(() => existsSync(join(here.root, 'pids')), SLOWLY).toBe(true);
  controller.abort();
  expect(await reply).toMatchObject({ kind: 'cancelled' });
  await expectGone(here.read('pids'));
  expect(await here.run('touch started', { signal: controller.signal })).toMatchObject({ kind: 'cancelled' });
  expect(existsSync(join(here.room, 'started'))).toBe(false);
});

test('no reviewer is orphaned when we are killed outright', async () => {
  const box = await sandbox();
  const pids = join(box.root, 'pids');
  await box.commit({ 'a.js': 'export const a = 1;\n' });
  const run = box.exec(process.execPath, [CLI, 'run', '--agent', stubborn(pids)]);
  await expect.poll(() => existsSync(pids), SLOWLY).toBe(true);
  run.kill('SIGKILL');
  await run;
  await expectGone(box.read(pids));
});

test('an answer does not wait for a child that holds the pipe, even in another group', async () => {
  const here = machine();
  const escape = `"${process.execPath}" -e "const c = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'inherit' }); c.unref(); console.log(c.pid)"`;
  const { text } = await here.run(`sleep 600 & echo $!; ${escape}`);
  const [inGroup, escaped] = text.trim().split('\n');
  process.kill(Number(escaped));
  await expectGone(inGroup);
});

test.for(['yes', 'yes >&2'])('endless output (%s) is stopped', async (command) => {
  expect(await machine().run(command)).toMatchObject({
    kind: 'failed',
    reason: expect.stringContaining('16 MB'),
  });
});

test.for([
  ['no-such-program', 'missing'],
  ['echo "Error: not logged in" >&2; exit 1', 'logged-out'],
  ['echo "HTTP 429"; exit 1', 'quota'],
  [`echo '{"findings":[]}'; exit 3`, 'failed'],
  [`echo '{"findings":[]}'; kill -9 $$`, 'failed'],
])('%s is %s', async ([command, kind]) => {
  expect(await machine().run(command)).toMatchObject({ ok: false, kind });
});

test('a reason is one printable line without credentials', async () => {
  const { reason } = await machine({ LAB_API_KEY: 'very-secret-value' }).run(
    String.raw`printf '\033[2Jbad %s\n\007https://me:password@host/\n' "$LAB_API_KEY" >&2; exit 1`,
  );
  expect(reason).toBe(String.raw`failed: exit code 1: bad $LAB_API_KEY \u0007https://host/.`);
});
