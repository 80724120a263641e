import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isCovered, marksOf } from '../../src/store/ledger.js';
import { BUGGY, EXPIRY, filesIn, finds, project } from '../helpers/project.js';

const shown = (box) =>
  box
    .newCalls()
    .filter(({ role }) => role === 'review')
    .flatMap(filesIn)
    .sort();
const FORCE = ['-f', 'origin', 'work'];
const once = (...findings) => ({ review: [{ findings }, { findings: [] }] });

test('commits that were read add up, and a commit that was only passed through was not read', () => {
  const marks = new Set([
    ...marksOf({ hash: 'ab', steps: ['a', 'b'] }),
    ...marksOf({ hash: 'c', steps: ['c'] }),
  ]);
  const covered = (steps) => isCovered({ hash: 'other', steps: [...steps] }, marks);
  expect(['abc', 'ab', 'b', 'bc', 'a', 'ac', 'abd', ''].map(covered)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a rerun, a clean rebase, a second remote and a run cost no call, and still show the finding', async () => {
  const box = await project(
    { one: finds(EXPIRY) },
    {},
    { files: { 'list.js': 'x\n'.repeat(3) + 'abcdefghij'.replace(/./g, '$&\n') } },
  );
  await box.git('clone', '-q', '--bare', box.remote, join(box.root, 'mirror.git'));
  await box.commit({ 'auth.js': BUGGY, 'list.js': `${box.read('list.js')}end\n` });
  await box.pushed();
  await box.commit({ 'list.js': `${box.read('list.js')}more\n` });
  await box.pushed();
  const { id } = (await box.show()).findings[0];
  box.newCalls();

  expect(await box.pushed([join(box.root, 'mirror.git'), 'work'])).toContain(id);
  await box.git('switch', '-q', 'main');
  await box.commit({ 'list.js': `top\n${box.read('list.js')}` });
  await box.git('push', '-q', '--no-verify');
  await box.git('rebase', '-q', 'main', 'work');
  const output = await box.pushed(FORCE);
  expect(output).toContain(id);
  expect(output).not.toContain('asking');
  expect(await box.run()).toMatchObject({
    outcome: 'findings',
    findings: [{ id, state: 'open', status: 'consensus' }],
  });
  expect(box.newCalls()).toEqual([]);
});

test('an amend sends the changed file, with the list of the others and the question of what it breaks', async () => {
  const box = await project();
  await box.commit({ 'a.js': 'AAA\n', 'b.js': 'BBB\n', 'c.js': 'CCC\n' });
  await box.pushed();
  box.write({ 'b.js': 'BBB2\n' });
  await box.git('commit', '-qa', '--amend', '--no-edit');
  box.newCalls();
  await box.pushed(FORCE);
  const [{ prompt }] = box.newCalls();
  expect(prompt).toMatch(/> a\.js.*\n> c\.js[^]*\+BBB2[^]*break in the others/);
  expect(prompt).not.toMatch(/AAA|CCC/);
  expect((await box.show()).coverage.reviewed).toHaveLength(3);
});

test('a change of reviewer, prompt, guidelines or persona reads again; of depth, only debates', async () => {
  const box = await project({ one: finds(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  const roles = async (...args) => (
    await box.run(args),
    box
      .newCalls()
      .map(({ role }) => role)
      .join()
  );
  expect([await roles(), await roles(), await roles('--no-cache')]).toEqual(['review', '', 'review']);
  expect([await roles('--depth', 'standard'), await roles('--depth', 'deep')]).toEqual(['critique', '']);
  box.write({ 'own.md': 'Look hard.' });
  expect([await roles('--prompt', 'own.md'), await roles('--personas', 'auditor')]).toEqual([
    'review',
    'review',
  ]);
  box.write({ 'adversarial-review.md': '## Guidelines\nCents.\n' });
  expect(await roles()).toBe('review');
  box.reconfigure({ commands: { one: `${box.commands.one} --model other` } });
  expect(await roles()).toBe('review');
  expect((await box.show()).findings).toHaveLength(1);
});

test('a PR of reviewed commits needs one call, for its text', async () => {
  const claim = {
    severity: 'medium',
    file: null,
    line: null,
    claim: 'It adds a file',
    evidence: 'Only a rename',
  };
  const step = { when: '<pr-text>', answer: { findings: [claim] } };
  const box = await project({ one: { review: step }, two: { review: step } }, { depth: 'quick' });
  await box.commit({ 'a.js': 'AAA\n' });
  await box.pushed();
  box.newCalls();
  const text = ['--title', 'Tidy', '--body', 'Only a rename.'];
  expect((await box.run(text)).findings).toMatchObject([{ ...claim, grounded: true }]);
  expect(
    box.newCalls().map(({ prompt }) => [prompt.includes('> Only a rename.'), prompt.includes('AAA')]),
  ).toEqual([[true, false]]);
  expect((await box.run(text)).findings).toHaveLength(1);
  expect(box.newCalls()).toEqual([]);
  expect((await box.run(['--title', 'Add a file'])).outcome).toBe('clean');
});

test('an open finding rides along, stays on silence, closes with its code and reopens with it', async () => {
  const box = await project({ one: once(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  const { id } = (await box.show()).findings[0];
  await box.commit({ 'auth.js': `// shifted\n\n${BUGGY}` });
  box.newCalls();
  expect(await box.pushed()).toContain('still open');
  expect(box.newCalls()[0].prompt).toContain(`F1 high auth.js:5\n> ${EXPIRY.claim}`);

  await box.commit({ 'auth.js': BUGGY.replace('exp &&', 'exp !== undefined &&') });
  await box.pushed();
  expect(await box.show()).toMatchObject({ outcome: 'clean', findings: [], fixed: [{ id }] });
  await box.git('revert', '--no-edit', 'HEAD');
  await box.pushed();
  expect(await box.show()).toMatchObject({ outcome: 'findings', findings: [{ id, line: 5 }] });
});

test.each([
  ['if (!exp) throw new Error();', 'clean'],
  ['if (invented) return;', 'findings'],
  [EXPIRY.evidence, 'findings'],
])(
  'a fix in another file closes a finding only with a new quote that is found: %s',
  async (evidence, outcome) => {
    const resolved = [{ finding: 'F1', file: 'decode.js', evidence }];
    const box = await project(
      { one: { review: [{ findings: [EXPIRY] }, { findings: [], resolved }] } },
      { depth: 'quick' },
    );
    await box.commit({ 'auth.js': BUGGY });
    await box.pushed();
    await box.commit({ 'decode.js': 'if (!exp) throw new Error();\n' });
    await box.pushed();
    expect((await box.show()).outcome).toBe(outcome);
    expect((await box.run()).outcome).toBe(outcome);
  },
);

test('a finding on removed code stays open until the code is back', async () => {
  const box = await project({ one: once(EXPIRY) }, { depth: 'quick' }, { files: { 'auth.js': BUGGY } });
  await box.commit({ 'auth.js': BUGGY.replace(/.*exp &&.*\n/, '') });
  await box.pushed();
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect((await box.show()).outcome).toBe('findings');
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  expect((await box.show()).fixed).toHaveLength(1);
});

test('a finding follows a rename, and neither shows on nor is closed by another branch', async () => {
  const box = await project({ one: once(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  await box.git('switch', '-q', '-c', 'other', 'main');
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(await box.show()).toMatchObject({ findings: [], fixed: [] });
  await box.git('switch', '-q', 'work');
  await box.commit({ 'auth.js': null, 'moved.js': BUGGY });
  await box.pushed();
  expect((await box.show()).findings).toMatchObject([{ file: 'moved.js', state: 'open' }]);
});

test('what a push left unread joins the next one, once', async () => {
  const box = await project({ one: { review: [{ exit: 1 }, { findings: [] }] } });
  await box.commit({ 'a.js': 'first\n', 'b.js': 'b\n' });
  await box.pushed();
  await box.commit({ 'a.js': 'first\nsecond\n', 'c.js': 'c\n' });
  box.newCalls();
  await box.pushed();
  expect(box.calls().at(-1).prompt).toContain('1 +first\n2 +second');
  expect(shown(box)).toEqual(['a.js', 'b.js', 'c.js']);
  await box.commit({ 'd.js': 'd\n' });
  await box.pushed();
  expect((await box.run()).outcome).toBe('clean');
  expect(shown(box)).toEqual(['d.js']);
});

test('only the reviewer that failed catches up', async () => {
  const box = await project({ one: {}, two: { review: [{ exit: 1 }, { findings: [] }] } });
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed();
  await box.commit({ 'b.js': 'b\n' });
  box.newCalls();
  await box.pushed();
  expect(Object.fromEntries(box.newCalls().map((call) => [call.name, filesIn(call)]))).toEqual({
    one: ['b.js'],
    two: ['b.js', 'a.js'],
  });
});

test.each([
  ['cut short', (box, path) => box.write({ [path]: box.read(path).slice(0, -40) })],
  [
    'robbed of its findings',
    (box, path) => box.write({ [path]: box.read(path).replace(/"findings":\[.*\]/, '"findings":[]') }),
  ],
  ['removed', (_, path) => rmSync(path)],
])('a ledger that is %s is no reason to call anything clean', async (_, damage) => {
  const box = await project({ one: finds(EXPIRY) }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  const { findings } = await box.run();
  damage(box, join(box.repo, '.git/adversarial-review/ledger.json'));
  expect((await box.run()).findings).toEqual(findings);
});
