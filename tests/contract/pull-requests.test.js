import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUG, CLAIM, faultyBranch, FINDS_BUG, setUp } from '../helpers/pull-request.js';
import { configText } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';
import { gitHubSandbox } from './github/sandbox.js';
import { cliInTerminal } from './terminal.js';

const CREATE = ['pr', 'create', '-t', 'Expire tokens', '-b', 'As agreed.'];

async function prepared() {
  const box = await gitHubSandbox();
  const { calls } = standIns(box, { one: FINDS_BUG }, { depth: 'quick' });
  await faultyBranch(box);
  await box.commit({ 'log.js': 'log();\n' }, 'Log refusals');
  return { box, calls, pulls: box.github.pulls };
}

test.each([
  ['-t Titled -b Worded -d'],
  ['--fill'],
  ['--fill-first'],
  ['--fill-verbose -t Titled'],
  ['-t Titled -b Ignored -F -'],
  ['-R acme/app -B dev -H fix-login -f'],
])('gh posts the same for "%s" with and without us, and the reviewer saw that text', async (line) => {
  const { box, calls, pulls } = await prepared();
  await box.push(['origin', 'HEAD', 'HEAD~1:refs/heads/dev']);
  const args = ['pr', 'create', ...line.split(' ')];
  const options = { input: 'Piped $text\n\nwith `marks`\n' };
  const plain = await box.exec('gh', args, { ...options, reject: true });
  const [expected] = pulls.splice(0);

  const result = await box.cli(args, options);
  expect(result).toMatchObject({ exitCode: 0, stdout: plain.stdout });
  expect(pulls.splice(0)).toEqual([expected]);
  const shown = /<pr-text>(.*)<\/pr-text>/s.exec(calls()[0].prompt)[1].replace(/^> /gm, '');
  expect(shown.trim()).toBe(`${expected.title}\n\n${expected.body}`.trim());
  expect(calls()[0].prompt.includes(BUG)).toBe(expected.baseRefName === 'main');

  // With no login gh cannot answer. The text worked out locally is the same, so nothing is read again.
  const offline = await box.cli(args, { ...options, env: { GH_TOKEN: '' } });
  expect(offline.stderr).toContain('HTTP 401');
  expect(offline.stderr).toContain('read earlier');
  expect(calls()).toHaveLength(1);
});

test('through the shim, the findings come first and the pull request is the same', async () => {
  const { box, pulls } = await prepared();
  await box.push();
  await box.exec('gh', CREATE, { reject: true });
  const [expected] = pulls.splice(0);
  await box.cli(['setup', 'install', '--yes'], { reject: true });
  const PATH = `${join(box.home, '.local/share/adversarial-review/bin')}:${box.env.PATH}`;
  const { all } = await box.exec('sh', ['-c', 'gh "$@" 2>&1', 'sh', '-R', 'acme/app', ...CREATE], {
    env: { PATH },
  });
  expect(all).toMatch(new RegExp(`${CLAIM}.*/pull/1$`, 's'));
  expect(pulls).toEqual([expected]);
});

test('code that a push reviewed is not paid for again', async () => {
  const { box, calls } = await prepared();
  await setUp(box);
  expect((await box.push()).stderr).toContain(CLAIM);
  const result = await box.cli(CREATE);
  expect(result.stderr).toContain(CLAIM);
  expect(calls()).toHaveLength(2);
  expect(calls()[1].prompt).toContain('As agreed.');
  expect(calls()[1].prompt).not.toContain('log();');
});

test('on a terminal gh asks where to push, and its push is not reviewed again', async () => {
  const { box, calls, pulls } = await prepared();
  await setUp(box);
  const see = await cliInTerminal(box, CREATE);
  await see(new RegExp(`${CLAIM}.*Where should we push`, 's'), 'Enter');
  await see('exit 0');
  expect(pulls).toHaveLength(1);
  expect(calls()).toHaveLength(1);
});

test.each([
  ['n', 75, 0],
  ['y', 0, 1],
])('after a serious finding, "%s" exits %i', async (key, code, opened) => {
  const { box, pulls } = await prepared();
  const findings = FINDS_BUG.review.answer.findings.map((finding) => ({ ...finding, severity: 'high' }));
  standIns(box, { one: { review: { findings } } }, { depth: 'quick' });
  const see = await cliInTerminal(box, CREATE);
  await see('Stop to fix', key);
  // gh can still read the terminal after our question.
  if (opened) await see('Where should we push', 'Enter');
  await see(`exit ${code}`);
  expect(pulls).toHaveLength(opened);
});

test('Ctrl-C during the review opens no pull request', async () => {
  const { box, pulls } = await prepared();
  await box.push();
  standIns(box, { one: { review: { sleepMs: 60_000 } } });
  const see = await cliInTerminal(box, CREATE);
  await see('Enter: create the PR now', 'C-c');
  await see('exit 130');
  expect(pulls).toEqual([]);
});

test('from a fork, the base is the upstream repository', async () => {
  const { box, calls, pulls } = await prepared();
  await box.git('remote', 'rename', 'origin', 'upstream');
  await box.git('--git-dir', await box.host('origin', 'me/app'), 'config', 'mock.parent', 'acme/app');
  await box.push(['upstream', 'HEAD~1:main']);
  await box.push(['-u', 'origin', 'HEAD']);
  await box.cli(['pr', 'create', '--fill', '--head', 'me:fix-login'], { reject: true });
  expect(pulls).toMatchObject([{ base: 'acme/app', title: 'Log refusals', isCrossRepository: true }]);
  expect(calls()[0].prompt).toContain('log();');
  expect(calls()[0].prompt).not.toContain(BUG);
});

test("someone else's pull request is read without the checkout or its configuration", async () => {
  const { box, calls } = await prepared();
  await box.commit({
    'adversarial-review.md': configText({ ignore: ['token.js'] }),
    'colour.txt': '\x1b[31mred\n',
  });
  await box.push();
  await box.exec('gh', CREATE, { reject: true });
  const review = (...more) => box.cli(['run', '--target', 'pr:1', '--no-cache', ...more]);

  const result = await review();
  expect(result.exitCode, result.stderr).toBe(0);
  expect(JSON.parse(result.stdout).findings).toMatchObject([{ claim: CLAIM, grounded: true }]);
  expect(calls()[0].prompt).toMatch(/Expire tokens.*Tokens now expire|Tokens now expire.*Expire tokens/s);
  expect(Object.keys(calls()[0].files).filter((name) => name.startsWith('repo/'))).toEqual([]);

  await box.git('--git-dir', box.hosted, 'config', 'mock.private', 'true');
  expect(await review()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--allow-private') });
  expect(calls()).toHaveLength(1);
  expect((await review('--allow-private')).stdout).toContain(CLAIM);
  const see = await cliInTerminal(box, ['run', '--target', 'pr:1']);
  await see(/private[^]*Yes/, 'y');
  await see(new RegExp(`${CLAIM}.*exit 0`, 's'));

  expect((await box.cli(['run', '--target', 'pr:9'])).stderr).toContain('no pull request 9');
  expect((await box.cli(['run', '--target', 'pr:1'], { env: { GH_TOKEN: '' } })).stderr).toContain(
    'gh auth login',
  );
});
