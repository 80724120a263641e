import { expect, test } from 'vitest';
import { trackRecords } from '../../src/store/track-record.ts';
import { BUGGY, EXPIRY, project, token } from '../helpers/project.js';

const at = (line, claim) => ({ ...EXPIRY, line, claim, evidence: BUGGY.split('\n')[line - 1].trim() });

test('counts calls, and what became of each finding', async () => {
  const findings = [
    { ...at(2, 'A malformed string makes decode throw'), severity: 'critical' },
    EXPIRY,
    { ...at(4, 'The raw secret leaks to the caller'), severity: 'low' },
    { ...EXPIRY, claim: 'Something invented', evidence: 'nowhere in the code at all' },
  ];
  const verdicts = ['DISAGREE_CONCERN', 'AGREE', 'AGREE'].map((verdict, index) => ({
    finding: `F${index + 1}`,
    verdict,
  }));
  const box = await project(
    {
      one: {
        review: [{ findings }, { findings: [] }],
        defend: { responses: [{ finding: 'F1', response: 'RETRACT' }] },
      },
      two: { critique: { verdicts } },
    },
    {},
    { install: false },
  );
  expect((await box.cli(['stats', '--format', 'text'])).stdout).toContain('No model has been called');
  await box.commit({ 'auth.js': BUGGY, 'keys.js': `key = '${token()}';\n` });
  const report = await box.run();
  await box.cli(['dismiss', report.findings.find(({ line }) => line === 4).id]);
  await box.commit({ 'auth.js': BUGGY.replace('exp &&', 'exp !== undefined &&') });
  await box.run();
  await box.run();

  const { reviewers, usage } = JSON.parse((await box.cli(['stats'])).stdout);
  expect(usage.calls).toBe(box.calls().length);
  expect(reviewers).toMatchObject([
    {
      name: 'one',
      usage: { calls: 3 },
      findings: { raised: 4, upheld: 2, withdrawn: 1, ungrounded: 1, dismissed: 1, fixed: 1 },
    },
    { name: 'two', usage: { calls: 3 }, findings: { raised: 0 } },
  ]);
  expect((await box.cli(['stats', '--format', 'text'])).stdout).toMatch(
    /^one +3 +[\d.]+s +~[\d,]+ +- +4 +2 +1 +1 +1$/m,
  );
  expect((await box.cli(['stats', '--format', 'html'])).exitCode).toBe(2);
});

test('sums time and cost, and a finding that comes back is not fixed', () => {
  const usage = {
    calls: 1,
    inputTokens: 10,
    cachedTokens: 5,
    outputTokens: 2,
    costUsd: 0.25,
    estimated: false,
  };
  const raised = {
    reviewers: [{ name: 'codex', ms: 100, usage }],
    findings: [{ id: 'a', reviewers: ['codex', 'gemini'], status: 'cross-validated', grounded: true }],
    fixed: [],
  };
  const fixed = { reviewers: [], findings: [], fixed: ['a'] };
  expect(trackRecords([raised, fixed], new Set()).map(({ findings }) => findings.fixed)).toEqual([1, 1]);
  expect(trackRecords([raised, fixed, raised], new Set())[0]).toMatchObject({
    ms: 200,
    usage: { calls: 2, inputTokens: 20, costUsd: 0.5 },
    findings: { raised: 1, upheld: 1, fixed: 0 },
  });
});
