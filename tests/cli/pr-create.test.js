import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { BUG, CLAIM, faultyBranch, FINDS_BUG, recordingGh, setUp } from '../helpers/pull-request.js';
import { CLI, sandbox } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';

const CREATE = ['pr', 'create', '-t', 'Expire tokens', '-b', 'As agreed.'];

async function prepared({ ending, settings } = {}) {
  const box = await sandbox();
  const { calls } = standIns(box, { one: FINDS_BUG }, { depth: 'quick', ...settings });
  const head = await faultyBranch(box);
  return { box, calls, head, gh: recordingGh(box, ending), prompt: () => calls().at(-1).prompt };
}

test("prints the findings, then hands gh its arguments and input, and returns gh's code", async () => {
  const { box, head, gh, prompt } = await prepared({ ending: 'echo the-url; exit 3' });
  const args = ['pr', 'new', '-dt', '--security', '--version', '-F', '-', '-l', ''];
  const result = await box.cli([...args, '--security'], { input: 'Body from a pipe\n' });
  expect(result).toMatchObject({ exitCode: 3, stdout: 'the-url' });
  expect(result.stderr).toMatch(new RegExp(`${CLAIM}.*gh ran`, 's'));
  expect(gh()).toMatchObject({ args, input: 'Body from a pipe\n' });
  expect(gh().env).toContain(`ADVERSARIAL_REVIEW_REVIEWED=${head}`);
  expect(gh().env).toContain('ADVERSARIAL_REVIEW_IN_GH=1');
  expect(prompt()).toContain('Body from a pipe');
});

test('a body that can be read only once reaches the reviewer and gh', async () => {
  const { box, prompt } = await prepared({ ending: 'for last; do :; done; cat "${last#*=}"' });
  const result = await box.exec('bash', ['-c', `node ${CLI} pr create -t Title -F <(echo Read once)`]);
  expect(result.stdout).toBe('Read once');
  expect(prompt()).toContain('Read once');
});

test('says so when the text does not exist yet', async () => {
  const { box, prompt } = await prepared();
  expect((await box.cli(['pr', 'create', '--web'])).stderr).toContain('title and body went unreviewed');
  expect(prompt()).toContain(BUG);
});

test('--head reviews what was pushed, and --base only what that branch lacks', async () => {
  const { box, prompt } = await prepared();
  await box.push(['origin', 'HEAD:dev']);
  await box.commit({ 'pushed.js': 'pushed();\n' });
  await box.push();
  await box.commit({ 'local.js': 'unpushed();\n' });
  const { stderr } = await box.cli([...CREATE, '-B', 'dev', '-H', 'fix-login']);
  expect(stderr).toContain('differs from your local branch');
  expect(prompt()).toContain('pushed();');
  expect(prompt()).not.toMatch(/unpushed|exp < now/);
});

test.each([
  ['a detached HEAD', (box) => box.git('switch', '-q', '--detach'), []],
  ['a missing body file', () => {}, ['-F', 'gone.md']],
  ['an unknown head', () => {}, ['-H', 'gone']],
])('%s does not stop gh', async (_name, damage, more) => {
  const { box, gh } = await prepared();
  await damage(box);
  const result = await box.cli([...CREATE, ...more]);
  expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Not reviewed') });
  expect(gh().args).toEqual([...CREATE, ...more]);
  expect(gh().env).not.toContain('ADVERSARIAL_REVIEW_REVIEWED');
});

test('--security reviews whatever the mode, and keeps an advisory id from reviewers', async () => {
  const { box, calls, gh, prompt } = await prepared({ settings: { mode: 'off' } });
  const args = ['pr', 'create', '-t', 'Fix CVE-2031-12345', '-b', 'Quietly.'];
  await box.cli(args);
  expect(calls()).toEqual([]);
  expect((await box.cli([...args, '--security'])).stderr).toContain(
    'An advisory id is about to be published',
  );
  expect(prompt()).toContain('Quietly.');
  expect(prompt()).not.toContain('2031-12345');
  expect(gh().args).toEqual(args);
});

test('a bad configuration does not stop gh', async () => {
  const { box } = await prepared();
  box.configure({ mode: 'sometimes' });
  expect(await box.cli(CREATE)).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/sometimes.*gh ran/s),
  });
});

test('passes a signal on to gh, and dies of it too', async () => {
  const { box } = await prepared({ ending: 'touch ../started; exec sleep 60' });
  const running = box.cli(CREATE);
  await vi.waitUntil(() => existsSync(join(box.root, 'started')), 30_000);
  running.kill('SIGTERM');
  expect((await running).signal).toBe('SIGTERM');
});

test('for the shim, reviews only where it is installed and the mode asks for it', async () => {
  const { box, calls, gh } = await prepared();
  const env = {
    ADVERSARIAL_REVIEW_GH: join(box.bin, 'gh'),
    ADVERSARIAL_REVIEW_GH_RAN: join(box.root, 'ran'),
  };
  const args = ['-R', 'acme/app', ...CREATE];
  const shim = (more) => box.cli(['hook', 'gh', ...args], { env: { ...env, ...more } });
  expect((await shim()).stderr).toBe('gh ran');
  expect(existsSync(env.ADVERSARIAL_REVIEW_GH_RAN)).toBe(true);
  await setUp(box);
  expect((await shim({ ADVERSARIAL_REVIEW_MODE: 'on-demand' })).stderr).toBe('gh ran');
  expect(calls()).toEqual([]);
  expect((await shim()).stderr).toContain(CLAIM);
  expect(gh().args).toEqual(args);
});

test('does not take the shim for gh', async () => {
  const box = await sandbox();
  box.script(join(box.bin, 'gh'), '# adversarial-review gh shim\nexit 0');
  const result = await box.cli(CREATE, { env: { PATH: box.bin } });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('cli.github.com') });
});
