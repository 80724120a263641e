import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, token } from '../helpers/project.js';
import { configText } from '../helpers/sandbox.js';

test('flags beat variables, which beat the personal, project and user files, key by key', async () => {
  const box = await project({ one: {}, two: {} }, { depth: 'quick', private_terms: ['alpha'] });
  await box.commit({ 'a.js': 'alpha beta gamma\n' });
  const depth = async (...args) => (await box.run(['--dry-run', ...(args[0] ?? [])], { env: args[1] })).depth;
  expect(await depth()).toBe('quick');
  box.write({
    '.apache-magpie-overrides/adversarial-review.md': configText({
      depth: 'deep',
      private_terms: ['beta'],
      reviewers: ['two'],
    }),
  });
  expect(await depth()).toBe('deep');
  box.write({ 'adversarial-review.local.md': configText({ depth: 'standard', private_terms: ['gamma'] }) });
  expect(await depth()).toBe('standard');
  expect(await depth([], { ADVERSARIAL_REVIEW_DEPTH: 'Quick' })).toBe('quick');
  expect(await depth(['--depth', 'deep'], { ADVERSARIAL_REVIEW_DEPTH: 'quick' })).toBe('deep');

  const { calls } = await box.run([], { env: { ADVERSARIAL_REVIEW_DRY_RUN: '1' } });
  expect(calls).toMatchObject([
    { reviewer: 'two', prompt: expect.stringContaining('+[MASKED] [MASKED] [MASKED]') },
  ]);
  expect(box.calls()).toEqual([]);
});

test("a linked worktree finds the main checkout's personal file", async () => {
  const box = await project();
  box.write({ '.apache-magpie-local/adversarial-review.md': configText({ depth: 'deep' }) });
  const cwd = join(box.root, 'linked');
  await box.git('worktree', 'add', '-q', cwd);
  expect((await box.run([], { cwd })).depth).toBe('deep');
});

test("none of cosmiconfig's ways to run a clone's code is open, and a broken package.json does no harm", async () => {
  const box = await project();
  const code = `require('fs').writeFileSync(${JSON.stringify(join(box.root, 'ran'))}, ''); module.exports = {};`;
  await box.commit({
    'adversarial-review.config.cjs': code,
    '.config/config.js': code,
    '.config/config.cjs': code,
    'x.cjs': code,
    'package.json': JSON.stringify({ cosmiconfig: { searchPlaces: ['x.cjs'] } }),
    'adversarial-review.md': configText({ depth: 'quick' }),
  });
  expect((await box.run()).depth).toBe('quick');
  box.write({ 'package.json': '{ broken' });
  expect((await box.run()).depth).toBe('quick');
  box.write({ 'adversarial-review.md': '```yaml\n$import: x.cjs\n```\n' });
  expect((await box.cli(['run'])).stderr).toContain('$import: no such key');
  expect(existsSync(join(box.root, 'ran'))).toBe(false);
});

test.each([
  'adversarial-review.md',
  'adversarial-review.local.md',
  '.apache-magpie-local/adversarial-review.md',
])('a tracked %s cannot define commands, raise the budget, name files or lift an ignore', async (name) => {
  const box = await project({ one: {} }, { budget_tokens: 100_000, ignore: ['private'] });
  const ran = join(box.root, 'ran');
  const settings = {
    commands: { one: `touch ${ran}` },
    budget_tokens: 9_000_000,
    review_on_commit: true,
    personas: ['/etc/passwd'],
    ignore: [],
  };
  await box.commit({
    [name]: `${configText(settings)}## Guidelines\nMoney is in cents.\n`,
    'private/a.js': 'a\n',
  });
  const { notes, coverage } = await box.run();
  expect(notes.map((note) => /: (\w+) is ignored/.exec(note)?.[1])).toEqual([
    'commands',
    'review_on_commit',
    'budget_tokens',
    'personas',
  ]);
  expect(coverage.skipped).toMatchObject([{ file: 'private/a.js', reason: 'ignored' }]);
  expect(box.calls()[0].prompt).toContain('guidelines:\nMoney is in cents.');
  expect(existsSync(ran)).toBe(false);
});

test('a project file cannot make a hook send code to a vendor that was not accepted', async () => {
  const box = await project();
  box.script(join(box.bin, 'claude'), `touch ${box.root}/ran`);
  await box.commit({ 'adversarial-review.md': configText({ reviewers: ['claude', 'one'] }) });
  expect(await box.pushed()).toContain('not accepted');
  expect(box.calls()).toHaveLength(1);
  expect(existsSync(join(box.root, 'ran'))).toBe(false);
});

test('a project file that is a link out of the repository is refused', async () => {
  const box = await project();
  box.write({ [join(box.home, 'notes.md')]: '## Guidelines\nPrivate.\n' });
  symlinkSync(join(box.home, 'notes.md'), join(box.repo, 'adversarial-review.md'));
  expect(await box.cli(['run'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('link to a file outside'),
  });
});

test('a broken configuration is exit 2 for run, and for a push leaves the checks and lets it go', async () => {
  const box = await project();
  box.write({ 'adversarial-review.local.md': configText({ reviewers: ['codx'] }) });
  await box.commit({ 'a.js': `"${token()}"\n` });
  const message =
    /adversarial-review\.local\.md: reviewers: there is no reviewer "codx"\. Did you mean "codex"/;
  expect(await box.cli(['run'])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  const output = await box.pushed();
  expect(output).toMatch(message);
  expect(output).toContain('A secret');
  expect(box.calls()).toEqual([]);
});

test.each(['on-pr-create', 'on-demand', 'off'])('mode %s leaves a push alone', async (mode) => {
  const box = await project({ one: {} }, { mode });
  await box.commit({ 'a.js': 'a\n' });
  expect(await box.pushed()).not.toContain('adversarial-review');
  expect((await box.run()).outcome).toBe(mode === 'off' ? 'not-reviewed' : 'clean');
});
