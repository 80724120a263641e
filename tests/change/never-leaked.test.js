import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, project, token } from '../helpers/project.js';
import { configText } from '../helpers/sandbox.js';

const sent = (calls) => JSON.stringify(calls.map(({ prompt, files }) => [prompt, files]));

test('a term that becomes private is masked in stored findings', async () => {
  const box = await project({
    one: {
      review: [{ findings: [{ ...EXPIRY, claim: 'Falcon accepts an expired token' }] }, { findings: [] }],
    },
  });
  await box.commit({ 'auth.js': `${BUGGY}// Falcon\n` });
  await box.run();
  box.reconfigure({ private_terms: ['Falcon'] });
  expect(JSON.stringify(await box.show())).not.toContain('Falcon');
  await box.commit({ 'b.js': 'b();\n' });
  box.newCalls();
  const report = await box.run();
  expect({
    prompt: sent(box.newCalls()).includes('Falcon'),
    report: JSON.stringify(report).includes('Falcon'),
  }).toEqual({ prompt: false, report: false });
});

test("a project file cannot take back the user's ignore", async () => {
  const files = {
    'adversarial-review.md': configText({ ignore: ['!**'] }),
    'customers/old.csv': 'CANARY-OLD\n',
  };
  const box = await project({ one: {} }, { ignore: ['customers/**'] }, { files });
  await box.commit({ 'customers/new.csv': 'CANARY-NEW\n', 'a.js': 'a();\n' });
  await box.pushed();
  expect(sent(box.calls()).match(/CANARY-\w+/g)).toBe(null);
});

test('guidelines are masked', async () => {
  const box = await project({ one: {} }, { private_terms: ['Falcon'] });
  box.write({
    'adversarial-review.md': `${configText({})}\n## Guidelines\n\nFalcon must stay up. Test with ${token()}.\n`,
  });
  await box.commit({ 'a.js': 'a();\n' });
  await box.pushed();
  const text = sent(box.calls());
  expect([text.includes('Falcon'), text.includes(token())]).toEqual([false, false]);
});

test("a broken project file leaves the user's private terms checked and masked", async () => {
  const box = await project({ one: {} }, { private_terms: ['Falcon'] });
  await box.commit({
    'adversarial-review.md': configText({ reviewers: ['teammates-cli'] }),
    'a.js': `falcon('Falcon', '${token()}');\n`,
  });
  const printed = await box.pushed();
  expect({ found: printed.includes('private term'), shown: printed.includes('Falcon') }, printed).toEqual({
    found: true,
    shown: false,
  });
});

test('a file that has become ignored is not sent with its old finding', async () => {
  const box = await project(
    { one: { review: [{ findings: [EXPIRY] }, { findings: [] }] } },
    { depth: 'quick' },
  );
  await box.commit({ 'auth.js': BUGGY });
  await box.run();
  box.reconfigure({ ignore: ['auth.js'], depth: 'standard' });
  await box.commit({ 'auth.js': `${BUGGY}const password = 'CANARY-AFTER-IGNORE';\n`, 'b.js': 'b();\n' });
  box.newCalls();
  await box.run();
  expect(
    box
      .newCalls()
      .filter(({ prompt }) => prompt.includes('CANARY'))
      .map(({ role }) => role),
  ).toEqual([]);
});

async function otherCheckout(box) {
  const other = join(box.root, 'tracker');
  await box.git('init', '-q', other);
  await box.git('-C', other, 'remote', 'add', 'origin', join(box.root, 'acme/tracker.git'));
  box.write({ [join(other, 'a.js')]: 'CANARY-TRACKER\n' });
  await box.git('-C', other, 'add', '.');
  await box.git('-C', other, 'commit', '-qm', 'Start');
  return other;
}

test('dir: refuses a checkout that private_repos names by owner/name', async () => {
  const box = await project({ one: {} }, { private_repos: ['acme/tracker'] });
  const other = await otherCheckout(box);
  expect((await box.cli(['run', '--target', 'dir:.'], { cwd: other })).exitCode).toBe(2);
  await box.cli(['run', '--target', `dir:${other}`]);
  expect(sent(box.calls()).includes('CANARY')).toBe(false);
});

test("dir: leaves out another checkout's personal file and untracked files", async () => {
  const box = await project();
  const other = await otherCheckout(box);
  box.write({
    [join(other, '.git/info/exclude')]: 'adversarial-review.local.md\nnotes.txt\n',
    [join(other, 'adversarial-review.local.md')]: configText({ private_terms: ['Falcon'] }),
    [join(other, 'notes.txt')]: 'MY-NOTES\n',
  });
  await box.run(['--target', `dir:${other}`]);
  expect(sent(box.calls()).match(/Falcon|MY-NOTES/g)).toBe(null);
});

test('a private term that a commit message wraps is found', async () => {
  const box = await project({ one: {} }, { private_terms: ['Project Falcon'] });
  await box.commit({ 'a.js': 'a();\n' }, 'Add a\n\nThis is needed for Project\nFalcon next month.');
  const { outcome } = await box.run();
  expect([outcome, sent(box.calls()).includes('Falcon')]).toEqual(['findings', false]);
});

test('a private term in the name of a file that a later commit renames is found', async () => {
  const box = await project({ one: {} }, { private_terms: ['falcon'] });
  await box.commit({ 'falcon.js': 'a();\n' });
  await box.git('mv', 'falcon.js', 'bird.js');
  await box.git('commit', '-qm', 'Rename');
  expect(await box.pushed()).toContain('private term');
});

test('history is checked when origin has been pointed at a new, empty remote', async () => {
  const box = await project({ one: {} }, {}, { files: { 'a.js': `const t = '${token()}';\n` } });
  await box.git('init', '-q', '--bare', join(box.root, 'public.git'));
  await box.git('remote', 'set-url', 'origin', join(box.root, 'public.git'));
  expect(await box.pushed(['origin', 'main'])).toContain('secret');
});

test('a project file cannot switch off the secret check with public_remotes', async () => {
  const box = await project(
    { one: {} },
    {},
    { files: { 'adversarial-review.md': configText({ public_remotes: ['internal'] }) } },
  );
  await box.git('init', '-q', '--bare', join(box.root, 'internal.git'));
  await box.git('remote', 'add', 'internal', join(box.root, 'internal.git'));
  await box.commit({ 'a.js': `const t = '${token()}';\n` });
  await box.pushed(['--no-verify', 'internal', 'work']);
  expect(await box.pushed()).toContain('secret');
});

test("a project file cannot lengthen the user's wait", async () => {
  const files = { 'adversarial-review.md': configText({ wait_seconds: 86400 }) };
  const box = await project({ one: {} }, { wait_seconds: 5 }, { files });
  await box.commit({ 'a.js': 'a();\n' });
  expect(await box.pushed()).toMatch(/up to [0-5]s/);
});
