import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, filesIn, finds, project } from '../helpers/project.js';

const UNDER_CLAUDE = { env: { CLAUDECODE: '1' } };

async function withSelf(self, other) {
  const box = await project({ other, own: {} }, { self, models: { own: 'claude-opus' } }, { install: false });
  await box.commit({ 'auth.js': BUGGY });
  const report = await box.run([], UNDER_CLAUDE);
  return { report, calls: box.calls().map(({ name, role }) => `${name} ${role}`) };
}

test.each(['exclude', 'fallback'])(
  'under self: %s, self neither reviews nor criticises while another answers',
  async (self) => {
    const { report, calls } = await withSelf(self, finds(EXPIRY));
    expect(calls).toEqual(['other review', 'other critique']);
    expect(report.reviewers[1]).toMatchObject({ name: 'own', status: 'skipped', reason: 'self' });
    expect(report.outcome).toBe('findings');
  },
);

test.each([
  ['exclude', ['other review'], 'not-reviewed'],
  ['fallback', ['other review', 'own review'], 'partial'],
])('under self: %s, when the other reviewer fails', async (self, expected, outcome) => {
  const { report, calls } = await withSelf(self, { review: { exit: 1 } });
  expect([calls, report.outcome]).toEqual([expected, outcome]);
});

test('a batch that a model finds too long is halved, and all of it is read', async () => {
  const box = await project(
    { one: { review: [{ exit: 1, stderr: 'prompt is too long' }, { findings: [] }] } },
    {},
    { install: false },
  );
  await box.commit({ 'a.js': 'a\n', 'b.js': 'b\n' });
  expect((await box.run()).outcome).toBe('clean');
  expect(
    box
      .calls()
      .map((call) => filesIn(call).join())
      .sort(),
  ).toEqual(['a.js', 'a.js,b.js', 'b.js']);
});

test('a first-round finding is shown while a slower reviewer still reads', async () => {
  const box = await project(
    { quick: finds(EXPIRY), slow: { review: { sleepMs: 120_000 } } },
    {},
    { install: false },
  );
  await box.commit({ 'auth.js': BUGGY });
  const run = box.cli(['run']);
  for await (const line of run.iterable({ from: 'stderr' })) if (line.includes('raises')) run.kill('SIGINT');
  expect((await run).stderr).toContain(`quick raises, unchallenged so far: high  auth.js:3  ${EXPIRY.claim}`);
});
