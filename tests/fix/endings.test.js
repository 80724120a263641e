import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, token, until } from '../helpers/project.js';
import { edits, fixing, MEND, MENDED, NOTHING, raises } from './fixing.js';

const DECODE = {
  severity: 'medium',
  file: 'auth.js',
  line: 2,
  claim: 'A malformed string makes decode throw, which crashes the server',
  evidence: 'const { exp } = decode(token);',
};
const OBJECTS = { verdicts: [{ finding: 'F1', verdict: 'DISAGREE_CONCERN', reason: 'Show it.' }] };

test('clean: the patch is reviewed by the others, git accepts it, and the checkout is untouched', async () => {
  const box = await fixing();
  box.write({ 'notes.txt': 'untracked\n', 'README.md': 'edited\n' });
  const before = box.fingerprint();
  const { fix, outcome, exitCode } = await box.fix();
  expect(box.fingerprint()).toEqual(before);
  expect({ outcome, exitCode }).toEqual({ outcome: 'findings', exitCode: 0 });
  expect(fix).toMatchObject({
    reason: 'clean',
    outcome: 'clean',
    fixer: 'one',
    judges: ['two'],
    remaining: [],
  });
  expect(fix).toMatchObject({ verified: true, applied: false, changelog: 'Compare exp with undefined.' });
  expect(fix.fixed).toMatchObject([{ claim: EXPIRY.claim }]);
  const calls = box.calls().map(({ name, role }) => `${name} ${role}`);
  expect(calls.slice(2)).toEqual(['one critique', 'one fix', 'two review']);
  expect(fix.usage.calls).toBe(5);
  expect(box.calls().at(-1).files['repo/auth.js']).toBe(MENDED);
  await box.git('apply', fix.patch);
  expect(box.read('auth.js')).toBe(MENDED);
});

test('clean: with nothing found, the fixer is not called', async () => {
  const box = await fixing({ two: { review: NOTHING } });
  const { fix, exitCode } = await box.fix(['--apply', '--fail-on', 'low']);
  expect(fix).toMatchObject({ reason: 'clean', patch: null, applied: false, iterations: [] });
  expect([exitCode, box.calls('fix')]).toEqual([0, []]);
});

test.for([
  ['1', 'max-iterations', 1],
  ['2', 'clean', 2],
])('a new finding, with a limit of %s, ends in %s', async ([limit, reason, count]) => {
  const box = await fixing({
    one: { fix: [edits(MEND), edits({ ...MEND, find: 'decode(token)', replace: 'tryDecode(token)' })] },
    two: { review: [raises(EXPIRY), raises(DECODE), NOTHING] },
  });
  const { fix } = await box.fix([], { env: { ADVERSARIAL_REVIEW_MAX_ITERATIONS: limit } });
  expect([fix.reason, box.calls('fix').length, fix.remaining.length]).toEqual([reason, count, 2 - count]);
  await box.git('apply', fix.patch);
  expect(box.read('auth.js')).toBe(count === 2 ? MENDED.replace('decode', 'tryDecode') : MENDED);
});

test('no-edits', async () => {
  const box = await fixing({ one: { fix: edits() } });
  const { fix } = await box.fix(['--apply']);
  expect(fix).toMatchObject({ reason: 'no-edits', patch: null, applied: false, changelog: '' });
  expect(box.calls().at(-1).role).toBe('fix');
});

test.for(['branch', 'uncommitted', 'dir:.'])(
  'same-findings: silence closes nothing, for %s',
  async (target) => {
    const fix = edits({ ...MEND, find: 'return token;', replace: 'return token; // checked' });
    const box = await fixing({
      one: { fix },
      start: { 'auth.js': BUGGY.replace('token)', 'old)') },
      files: null,
    });
    if (target === 'branch') await box.commit({ 'auth.js': BUGGY });
    else box.write({ 'auth.js': BUGGY });
    const document = await box.fix(['--target', target]);
    expect(document.fix).toMatchObject({
      reason: 'same-findings',
      fixed: [],
      remaining: [{ claim: EXPIRY.claim }],
    });
    expect(box.calls('fix')).toHaveLength(1);
  },
);

test('same-findings: the same claim on the rewritten line is not counted as fixed', async () => {
  const again = { ...EXPIRY, evidence: 'if (Boolean(exp) ? isPast(exp) : false) return undefined;' };
  const box = await fixing({
    one: { fix: edits({ ...MEND, find: EXPIRY.evidence, replace: again.evidence }) },
    two: { review: [raises(EXPIRY), raises(again)] },
  });
  expect((await box.fix()).fix).toMatchObject({ reason: 'same-findings', fixed: [] });
});

test('a judge can close a finding whose quote still stands', async () => {
  const guard = 'if (exp === 0) return null;';
  const resolved = [{ finding: 'F1', file: 'auth.js', evidence: guard }];
  const box = await fixing({
    one: { fix: edits({ ...MEND, find: '  if (exp &&', replace: `  ${guard}\n  if (exp &&` }) },
    two: { review: [raises(EXPIRY), { findings: [], resolved }] },
  });
  expect((await box.fix()).fix).toMatchObject({ reason: 'clean', fixed: [{ claim: EXPIRY.claim }] });
});

test('disagreement: a disputed finding never reaches the fixer', async () => {
  const box = await fixing({ one: { critique: OBJECTS } });
  expect((await box.fix()).fix).toMatchObject({
    reason: 'disagreement',
    remaining: [{ status: 'disputed' }],
  });
  expect(box.calls('fix')).toEqual([]);
});

test('nothing-to-fix: a finding that no critic examined is fixed only under --depth quick', async () => {
  const box = await fixing({ one: { critique: { verdicts: [] } } });
  expect((await box.fix()).fix.reason).toBe('nothing-to-fix');
  expect(box.calls('fix')).toEqual([]);
  expect((await box.fix(['--depth', 'quick'])).fix.reason).toBe('clean');
});

test('nothing-to-fix: a secret in an earlier commit is kept from the fixer, and outlasts the patch', async () => {
  const box = await fixing({ files: { 'auth.js': BUGGY, 'keys.js': `key = '${token()}';\n` } });
  await box.commit({ 'keys.js': null });
  const { fix } = await box.fix();
  expect(fix).toMatchObject({
    reason: 'nothing-to-fix',
    outcome: 'findings',
    remaining: [{ reviewers: ['builtin'] }],
  });
  expect(box.calls('fix')[0].prompt).not.toMatch(/^F2|keys\.js/m);
});

test('budget: the fixer and every review draw on one', async () => {
  const { usage } = (await (await fixing()).fix()).fix;
  const box = await fixing({ settings: { budget_tokens: usage.inputTokens + usage.outputTokens - 100 } });
  const { fix } = await box.fix(['--apply']);
  expect(fix).toMatchObject({ reason: 'budget', verified: false, applied: false, fixed: [] });
  expect(box.calls('critique')).toHaveLength(1);
  expect(box.read('auth.js')).toBe(BUGGY);
});

test('fixer-failed', async () => {
  const box = await fixing({ one: { fix: { exit: 1, stderr: 'it broke' } } });
  const { fix, exitCode } = await box.fix();
  expect([fix.reason, fix.patch, exitCode]).toEqual(['fixer-failed', null, 0]);
  expect(fix.notes.join()).toContain('it broke');
});

test('unverified: edits that nobody read are not called fixed, and not applied', async () => {
  const box = await fixing({ two: { review: [raises(EXPIRY), { exit: 1 }] } });
  const { fix, exitCode } = await box.fix(['--apply']);
  expect(fix).toMatchObject({ reason: 'unverified', verified: false, applied: false, fixed: [] });
  expect([exitCode, box.read('auth.js'), existsSync(fix.patch)]).toEqual([2, BUGGY, true]);
});

test('incomplete: --fail-on gives 3 when no reviewer ran', async () => {
  const box = await fixing({ scripts: { one: { review: { exit: 1 } } } });
  const { fix, outcome, exitCode } = await box.fix(['--fail-on', 'high']);
  expect([fix.reason, outcome, exitCode]).toEqual(['incomplete', 'not-reviewed', 3]);
  expect((await box.fix()).exitCode).toBe(0);
});

test('incomplete: with mode off, not even a named fixer is called', async () => {
  const box = await fixing();
  await box.run();
  box.reconfigure({ mode: 'off' });
  expect((await box.fix(['--fixer', 'one'])).fix.reason).toBe('incomplete');
  expect(box.calls('fix')).toEqual([]);
});

test('interrupted: --apply changes nothing', async () => {
  const box = await fixing({ two: { review: [raises(EXPIRY), { sleepMs: 30_000 }] } });
  const before = box.fingerprint();
  const running = box.cli(['fix', '--apply']);
  await until(() => box.calls('review').length === 3);
  running.kill('SIGINT');
  const { exitCode, stderr } = await running;
  expect(exitCode).toBe(130);
  expect(stderr).toContain('is not applied or verified');
  expect(box.fingerprint()).toEqual(before);
});
