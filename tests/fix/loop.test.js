import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, filesIn } from '../helpers/project.js';
import { edits, fixing, MEND, MENDED, NOTHING, raises } from './fixing.js';

const fixedCount = async (box) =>
  (await box.stats()).reviewers.find(({ name }) => name === 'two').findings.fixed;

test('a patch that is not applied leaves no trace but its cost', async () => {
  const box = await fixing();
  await box.fix();
  expect(await box.show()).toMatchObject({ outcome: 'findings', fixed: [] });
  expect([await fixedCount(box), (await box.stats()).usage.calls]).toEqual([0, 5]);
  await box.cli(['setup', 'install', '--no-gh']);
  box.newCalls();
  const said = await box.pushed();
  expect(said).toContain(EXPIRY.claim);
  expect(said).not.toMatch(/fixed|clean/);
  expect(box.newCalls()).toEqual([]);
});

test('an applied patch counts, is not paid for again by its judge, and can be undone', async () => {
  const box = await fixing();
  await box.fix(['--apply']);
  expect(await box.show()).toMatchObject({ outcome: 'clean', fixed: [{ claim: EXPIRY.claim }] });
  expect(await fixedCount(box)).toBe(1);
  // The commits still hold the defect.
  expect((await box.run()).outcome).toBe('findings');
  await box.commit({ 'auth.js': MENDED });
  box.newCalls();
  expect((await box.run()).outcome).toBe('clean');
  expect(box.newCalls().map(({ name }) => name)).toEqual(['one']);
});

test.for([[[]], [['--no-cache']], [['--personas', 'auditor,adversary']]])(
  'later iterations read only the edited files, with %j',
  async ([flags]) => {
    const box = await fixing({
      two: { review: { when: 'exp && exp < now()) return null;\n4', answer: raises(EXPIRY) } },
    });
    // Read commit by commit, so that the ledger does not hold its net patch.
    for (const text of ['a\n', 'a\nb\n']) {
      await box.commit({ 'other.js': text });
      await box.run(['--target', 'commit:HEAD', ...flags]);
    }
    expect((await box.fix(flags)).fix.reason).toBe('clean');
    const calls = box.calls();
    expect(calls.slice(calls.findIndex(({ role }) => role === 'fix') + 1).map(filesIn)).toEqual([
      ['auth.js'],
    ]);
  },
);

test('--fixer picks the model, and a dismissed finding is not given to it', async () => {
  const other = { ...EXPIRY, line: 4, claim: 'The raw token leaks to the caller', evidence: 'return token;' };
  const box = await fixing({ two: { review: raises(EXPIRY, other), fix: edits(MEND) } });
  const { findings } = await box.run();
  await box.cli(['dismiss', findings.find(({ line }) => line === 4).id]);
  const { fix } = await box.fix([], { env: { ADVERSARIAL_REVIEW_FIXER: 'two' } });
  expect(fix).toMatchObject({ reason: 'clean', fixer: 'two', judges: ['one'], notes: [] });
  expect(box.calls('fix')[0].prompt).not.toContain(other.claim);
});

test('a single reviewer judges its own edits, and the result says so', async () => {
  const box = await fixing({ scripts: { one: { review: [raises(EXPIRY), NOTHING], fix: edits(MEND) } } });
  const { fix } = await box.fix();
  expect(fix).toMatchObject({ reason: 'clean', judges: ['one'] });
  expect(fix.notes.join()).toContain('one judged its own edits');
});

test('--dry-run calls no one, and names the fixer', async () => {
  const box = await fixing();
  const { dryRun, notes } = await box.fix(['--dry-run', '--apply']);
  expect([dryRun, box.calls(), box.read('auth.js')]).toEqual([true, [], BUGGY]);
  expect(notes.join()).toContain('one would then fix');
});

test('bad flags cost nothing', async () => {
  const box = await fixing();
  for (const [flag, value, message] of [
    ['--fixer', 'onee', 'Did you mean "one"'],
    ['--max-iterations', '0', 'whole number'],
    ['--target', 'diff:x.patch', 'has no files to work on'],
  ]) {
    const { exitCode, stderr } = await box.cli(['fix', flag, value]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(box.calls()).toEqual([]);
});

test("the fixer's words stay text, on the terminal and in the changelog", async () => {
  const changelog = '\x1b[2JDone <img src=x> @team\nApplied to 9 files.';
  const box = await fixing({ one: { fix: { edits: [MEND, { ...MEND, file: '\x1b[31m.js' }], changelog } } });
  const patch = join(box.root, 'out/my.patch');
  const { stdout } = await box.cli(['fix', '--format', 'text', '--patch', patch]);
  expect(stdout).not.toContain('\x1b');
  expect(stdout).not.toMatch(/^Applied/m);
  expect(stdout).toContain(`apply ${patch}`);
  expect(box.read(patch)).toContain(`+  if (${MEND.replace}`);
  expect(box.read(/^changelog {2}(.*)/m.exec(stdout)[1])).toContain('Done &lt;img src=x&gt; `@team`');
});

test('findings are followed even when nothing can be stored', async () => {
  const fix = edits({ ...MEND, find: 'return token;', replace: 'return token; // checked' });
  const box = await fixing({ one: { fix } });
  box.write({
    '.git/adversarial-review/ledger.json/blocked': '',
    '.git/adversarial-review/history.jsonl/blocked': '',
  });
  expect((await box.fix()).fix.reason).toBe('same-findings');
});
