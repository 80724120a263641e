import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readCases } from '../../eval/cases.js';
import { sandbox } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';

const EVAL = fileURLToPath(new URL('../../eval/', import.meta.url));
const CASES = readCases(join(EVAL, 'cases'));
const [CLEAN, FLAWED] = ['order-sorting', 'session-sweep'].map((name) =>
  CASES.find((sample) => sample.name === name),
);

const raise = (file, claim, evidence) => ({
  findings: [{ severity: 'high', file, line: 1, claim, evidence }],
});
const RIGHT = raise('app/sessions.py', 'Minutes are used as seconds', 'cutoff = time.monotonic() - settings');
const WRONG = raise('shop/orders.py', 'SQL injection', 'f"ORDER BY {order} LIMIT 50"');
const REVIEW = { when: 'cutoff', answer: RIGHT, otherwise: WRONG };

async function twoCases() {
  const box = await sandbox();
  for (const { name, directory } of [CLEAN, FLAWED])
    cpSync(directory, join(box.repo, 'cases', name), { recursive: true });
  const evaluate = (...args) =>
    box.exec(process.execPath, [join(EVAL, 'run.js'), '--cases', 'cases', ...args]);
  return { ...box, evaluate };
}

function expectNoLabel(seen) {
  for (const label of [CLEAN.name, FLAWED.name, 'whyClean', 'case.json', FLAWED.defects[0].summary])
    expect(seen).not.toContain(label);
}

test('the shipped cases have defects to find and clean changes, under distinct aliases', () => {
  expect(CASES.filter(({ defects }) => defects.length).length).toBeGreaterThanOrEqual(8);
  expect(CASES.filter(({ defects }) => !defects.length).length).toBeGreaterThanOrEqual(4);
  expect(new Set(CASES.map(({ alias }) => alias)).size).toBe(CASES.length);
});

test('each depth is scored by itself, with the flags passed on and the labels unseen', async () => {
  const box = await twoCases();
  const objection = { finding: 'F1', verdict: 'DISAGREE_CONCERN', reason: 'The values are fixed.' };
  const { calls } = standIns(box, {
    one: { review: REVIEW, defend: { responses: [{ finding: 'F1', response: 'RETRACT', reason: 'True.' }] } },
    two: {
      critique: {
        when: 'SQL injection',
        answer: { verdicts: [objection] },
        otherwise: { verdicts: [{ ...objection, verdict: 'AGREE' }] },
      },
    },
    three: {},
  });
  const { stdout, all } = await box.evaluate('--reviewers', 'one,two', '--depth', 'quick,standard');
  expect(stdout, all).toMatch(/^quick +2\/2 +0\.50 \(1\/2\) +0\.50 \(1\/2\) +1\/1 +4 +~\d+ +- /m);
  expect(stdout).toMatch(/^standard +2\/2 +1\.00 \(1\/1\) +0\.50 \(1\/2\) +0\/1 +7 /m);
  expect(stdout).toMatch(/missed .*RuntimeError/);
  expect(stdout).toContain('Reviewers: one, two\n');
  expectNoLabel(JSON.stringify(calls()));
  expect(readdirSync(box.tmp)).toEqual([]);
});

test.each([
  ['no reviewer', {}, 'No reviewer answered'],
  ['half a panel', { one: { review: REVIEW }, two: { review: { exit: 1 } } }, 'No review was complete'],
])('%s gives no figure', async (_, scripts, message) => {
  const box = await twoCases();
  standIns(box, scripts);
  const { all, exitCode } = await box.evaluate('--depth', 'quick');
  expect([exitCode, all]).toEqual([1, expect.stringContaining(message)]);
  expect(all).not.toMatch(/precision|\d\.\d\d/);
});

test('prompts go out without labels, and answers to them are scored', async () => {
  const box = await twoCases();
  await box.evaluate('--prompts', 'blind');
  const prompt = box.read(`blind/${FLAWED.alias}/prompt.md`);
  expect(prompt).toContain('del self._seen[key]');
  expect(box.read(`blind/${FLAWED.alias}/repo/app/settings.py`)).toContain('Minutes');
  expectNoLabel(prompt + readdirSync(join(box.repo, 'blind'), { recursive: true }));
  expect((await box.evaluate('--answers', 'blind')).exitCode).toBe(1);

  box.write({ [`blind/${FLAWED.alias}/model.json`]: JSON.stringify(RIGHT) });
  const { stdout, all } = await box.evaluate('--answers', 'blind');
  expect(stdout, all).toMatch(/^1\/2 +1\.00 \(1\/1\) +0\.50 \(1\/2\) +0\/0$/m);
});

test('a label that points at nothing is refused', async () => {
  const box = await twoCases();
  box.write({ [`cases/${FLAWED.name}/after/app/sessions.py`]: 'pass\n' });
  expect((await box.evaluate()).stderr).toMatch(/case\.json: ".*" is on 0 lines of app\/sessions\.py/);
});
