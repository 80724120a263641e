import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, filesIn, finds, project } from '../helpers/project.js';

const once = { review: [{ findings: [EXPIRY] }, { findings: [] }] };
const quick = { depth: 'quick' };
const lines = (n, word) => Array.from({ length: n }, (_, i) => `const ${word}${i} = ${i};\n`).join('');

test('a rename on a stacked branch leaves the finding open on the first branch', async () => {
  const box = await project({ one: once }, quick, { files: { 'auth.js': lines(20, 'a') } });
  await box.commit({ 'auth.js': BUGGY + lines(20, 'a') });
  expect((await box.run()).outcome).toBe('findings');
  await box.git('switch', '-q', '-c', 'stacked');
  await box.git('mv', 'auth.js', 'session.js');
  await box.git('commit', '-qm', 'Rename');
  expect((await box.run()).outcome).toBe('findings');
  await box.git('switch', '-q', 'work');
  box.newCalls();
  const { outcome, fixed } = await box.run();
  expect({ outcome, fixed: fixed.length, calls: box.newCalls().length }).toEqual({
    outcome: 'findings',
    fixed: 0,
    calls: 0,
  });
});

test('renaming a file that the branch added does not fix its finding', async () => {
  const box = await project({ one: once }, quick);
  await box.commit({ 'auth.js': BUGGY });
  expect((await box.run()).outcome).toBe('findings');
  await box.git('mv', 'auth.js', 'session.js');
  await box.git('commit', '-qm', 'Rename');
  const { outcome, fixed } = await box.run();
  expect({ outcome, fixed: fixed.length }).toEqual({ outcome: 'findings', fixed: 0 });
});

test('a merge that throws away a fix of main is read', async () => {
  const start = `allow(user);\n${lines(20, 'a')}`;
  const box = await project({ one: {} }, quick, { files: { 'app.js': start } });
  await box.commit({ 'app.js': `${start}mine();\n` });
  await box.run();
  await box.git('switch', '-q', 'main');
  await box.commit({ 'app.js': `requireAdmin(user);\n${start}theirs();\n` });
  await box.pushed(['--no-verify', 'origin', 'main']);
  await box.git('switch', '-q', 'work');
  await box.exec('git', ['merge', 'main']);
  await box.git('checkout', '--ours', 'app.js');
  await box.git('commit', '-qam', 'Merge main');
  expect(await box.git('diff', 'main', 'work')).toContain('-requireAdmin');
  box.newCalls();
  const printed = await box.pushed();
  expect(
    box
      .newCalls()
      .map(({ prompt }) => prompt)
      .join(),
    printed,
  ).toContain('-requireAdmin');
});

test('deleting a file whose copy was reviewed earlier is read', async () => {
  const box = await project({ one: {} }, quick, { files: { 'old.js': BUGGY } });
  await box.commit({ 'new.js': BUGGY });
  await box.run();
  await box.commit({ 'old.js': null });
  box.newCalls();
  const { outcome } = await box.run();
  expect(box.newCalls().length, outcome).toBe(1);
});

test('two paths that mask to one name are both read, once', async () => {
  const box = await project({ one: {} }, { ...quick, private_terms: ['acme', 'globex'] });
  await box.commit({ 'clients/acme.js': 'first();\n', 'clients/globex.js': 'second();\n' });
  const first = await box.run();
  const prompts = box
    .newCalls()
    .map(({ prompt }) => prompt)
    .join();
  expect
    .soft([prompts.includes('first()'), prompts.includes('second()')], JSON.stringify(first.coverage))
    .toEqual([true, true]);
  await box.run();
  await box.run();
  expect(box.newCalls().length).toBe(0);
});

test('undoing a fix reopens a finding that was resolved by a line that was always there', async () => {
  const resolved = [{ finding: 'F1', file: 'auth.js', evidence: 'const { exp } = decode(token);' }];
  const box = await project({ one: { review: [{ findings: [EXPIRY] }, { findings: [], resolved }] } }, quick);
  await box.commit({ 'auth.js': BUGGY });
  await box.run();
  await box.commit({ 'decode.js': 'export const decode = rejectZeroExpiry;\n' });
  expect((await box.run()).outcome).toBe('clean');
  await box.git('reset', '-q', '--hard', 'HEAD~1');
  expect((await box.run()).outcome).toBe('findings');
});

test('two branches in one push keep two different bugs on one line', async () => {
  const other = {
    ...EXPIRY,
    severity: 'critical',
    claim: 'now() is in milliseconds while exp is in seconds, so every login is refused',
  };
  const box = await project(
    { one: { review: [{ findings: [other] }, { findings: [{ ...EXPIRY, severity: 'low' }] }] } },
    quick,
  );
  await box.commit({ 'auth.js': `${BUGGY}// a\n` });
  await box.git('switch', '-q', '-c', 'second', 'main');
  await box.commit({ 'auth.js': `${BUGGY}// b\n` });
  await box.pushed(['origin', 'work', 'second']);
  expect((await box.show()).findings.map(({ severity }) => severity)).toEqual(['critical', 'low']);
});

test('what a push left unread joins the next push, also to another branch', async () => {
  const box = await project({ one: { review: [{ exit: 1 }, { findings: [] }] } }, quick);
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  await box.commit({ 'b.js': 'b();\n' });
  box.newCalls();
  const printed = await box.pushed(['origin', 'HEAD:main']);
  expect(box.newCalls().flatMap(filesIn), printed).toContain('auth.js');
});

test('a damaged answer is not clean because an empty one stands before it', async () => {
  const answer = `With no bugs I would say {"findings":[]}. But:\n${JSON.stringify({ findings: [EXPIRY] }).replace('}]', '},]')}`;
  const box = await project({ one: { review: answer } }, quick);
  await box.commit({ 'auth.js': BUGGY });
  expect((await box.run()).outcome).not.toBe('clean');
});

test('an item with an unknown severity is not clean', async () => {
  const findings = [
    { ...EXPIRY, severity: 'P0' },
    { ...EXPIRY, severity: 'low', claim: 'Naming', evidence: 'nowhere at all' },
  ];
  const box = await project({ one: finds(...findings) }, quick);
  await box.commit({ 'auth.js': BUGGY });
  await box.run();
  const { outcome, notes } = await box.run();
  expect(outcome, JSON.stringify(notes)).not.toBe('clean');
});

test('an author whose critique call failed gets to defend in the next run', async () => {
  const second = {
    severity: 'low',
    file: 'b.js',
    line: 1,
    claim: 'The handle leaks',
    evidence: 'open(path);',
  };
  const box = await project({
    one: {
      ...finds(EXPIRY),
      critique: [{ exit: 1 }, { verdicts: [{ finding: 'F1', verdict: 'AGREE', reason: 'Yes' }] }],
      defend: {
        responses: [
          { finding: 'F1', response: 'DEFEND', reason: 'See', file: 'auth.js', evidence: 'return token;' },
        ],
      },
    },
    two: {
      ...finds(second),
      critique: { verdicts: [{ finding: 'F1', verdict: 'DISAGREE_CONCERN', reason: 'Hm' }] },
    },
  });
  await box.commit({ 'auth.js': BUGGY, 'b.js': 'open(path);\n' });
  await box.run();
  const { findings, verdict } = await box.run();
  expect([box.calls('defend').length, findings[0].status, verdict]).toEqual([1, 'consensus', 'hold']);
});

test('a finding called a duplicate stays open while its own code stands', async () => {
  const low = {
    severity: 'low',
    file: 'auth.js',
    line: 6,
    claim: 'Debug output is left in',
    evidence: 'console.log("debug");',
  };
  const verdicts = [
    { finding: 'F1', verdict: 'AGREE', reason: 'Yes', duplicateOf: 'F2' },
    { finding: 'F2', verdict: 'AGREE', reason: 'Yes' },
  ];
  const box = await project({
    one: { review: [{ findings: [EXPIRY, low] }, { findings: [] }], critique: { verdicts } },
  });
  await box.commit({ 'auth.js': `${BUGGY}console.log("debug");\n` });
  await box.run();
  await box.commit({ 'auth.js': BUGGY });
  expect((await box.run()).outcome).toBe('findings');
});

test.each([
  ['a renamed branch', [], ['branch', '-m', 'renamed']],
  ['a stacked branch', [], ['switch', '-qc', 'stacked']],
  ['a branch whose name holds a private term', ['work'], ['status']],
])('an open finding shows at the next push of %s', async (_, private_terms, command) => {
  const box = await project({ one: once }, { ...quick, private_terms });
  await box.commit({ 'auth.js': BUGGY });
  await box.pushed();
  await box.git(...command);
  await box.commit({ 'b.js': 'b();\n' });
  expect(await box.pushed()).toContain(EXPIRY.claim);
});

test('of two equal lines, the one that is fixed closes and the other stays', async () => {
  const box = await project(
    { one: { review: [{ findings: [EXPIRY, { ...EXPIRY, line: 38 }] }, { findings: [] }] } },
    quick,
  );
  await box.commit({ 'auth.js': BUGGY + lines(30, 'a') + BUGGY });
  await box.run();
  await box.commit({ 'auth.js': box.read('auth.js').replace('exp &&', 'exp !== undefined &&') });
  const { findings, fixed } = await box.run();
  expect([findings.map(({ line }) => line), fixed.length]).toEqual([[38], 1]);
});
