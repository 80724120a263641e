import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, finds, project, token } from '../helpers/project.js';

const STORE = '.git/adversarial-review/dismissals.json';
const REWORDED = {
  ...EXPIRY,
  line: 5,
  claim: 'A zero exp is falsy, so the expiry check is skipped and the token never expires',
};
const DIFFERENT = {
  ...EXPIRY,
  line: 5,
  claim: 'now() returns milliseconds while the claim is in seconds, so every session is rejected',
};

async function dismissed() {
  const box = await project({ one: finds(EXPIRY) });
  await box.commit({ 'auth.js': BUGGY });
  const { id } = (await box.run()).findings[0];
  await box.cli(['dismiss', id, '--reason', 'Checked upstream'], { reject: true });
  return { box, id };
}

test('a dismissal outlasts line shifts, rewording and the ledger, and hides no other bug on its line', async () => {
  const { box, id } = await dismissed();
  expect(await box.show()).toMatchObject({ outcome: 'clean', findings: [{ id, dismissed: true }] });
  rmSync(join(box.repo, '.git/adversarial-review/ledger.json'));
  await box.commit({ 'auth.js': `// shifted\n\n${BUGGY}` });
  box.rescript('one', finds(REWORDED, DIFFERENT));
  box.newCalls();
  const { findings } = await box.run();
  expect(findings).toMatchObject([
    { claim: DIFFERENT.claim, dismissed: false },
    { id, dismissed: true },
  ]);
  expect(box.newCalls().at(-1).prompt).not.toContain(REWORDED.claim);
});

test('dismissals are shared by worktrees, and can be undone', async () => {
  const { box, id } = await dismissed();
  const cwd = join(box.root, 'linked');
  await box.git('worktree', 'add', '-q', cwd);
  expect((await box.run(['--fail-on', 'low'], { cwd })).outcome).toBe('clean');
  await box.cli(['dismiss', id, '--undo'], { cwd, reject: true });
  expect((await box.cli(['run', '--fail-on', 'high'])).exitCode).toBe(1);
  expect((await box.cli(['dismiss', id, '--undo'])).exitCode).toBe(2);
});

test('dismissing one secret hides no other, and ten dismissals at once all last', async () => {
  const box = await project();
  await box.commit({ 'keys.js': [...'abcdefghijk'].map((seed) => `"${token(seed)}",\n`).join('') });
  const [kept, ...others] = (await box.run()).findings;
  await Promise.all(others.map(({ id }) => box.cli(['dismiss', id], { reject: true })));
  expect((await box.run()).findings.filter((finding) => !finding.dismissed)).toEqual([kept]);
  expect(box.read(STORE)).not.toContain('ghp_');
});

test.each([
  ['{"version":1,"dismissals":[{"id":', 'damaged'],
  ['{"version":2}', 'newer'],
])('a file that cannot be read is named and never written over: %s', async (content, word) => {
  const { box, id } = await dismissed();
  box.write({ [STORE]: content });
  expect(await box.pushed()).toContain(word);
  expect(await box.cli(['dismiss', id])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(word),
  });
  expect(box.read(STORE)).toBe(content);
});

test('version 1 of the file opens', async () => {
  const box = await project({ one: finds(EXPIRY) });
  await box.commit({ 'auth.js': BUGGY });
  const wordings = [{ claim: EXPIRY.claim, evidence: EXPIRY.evidence }];
  const entry = {
    id: 'abc123',
    file: 'auth.js',
    reviewers: ['codex'],
    wordings,
    reason: null,
    dismissedAt: '2027-01-01T00:00:00.000Z',
  };
  box.write({ [STORE]: JSON.stringify({ version: 1, dismissals: [entry] }) });
  expect((await box.run()).findings).toMatchObject([{ id: 'abc123', dismissed: true }]);
});
