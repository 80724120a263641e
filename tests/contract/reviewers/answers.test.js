import { expect, test } from 'vitest';
import { TOKENS } from '../servers/events.js';
import { VENDORS } from '../vendors.js';
import { CLAIM, FINDING, scene, textsOf } from './scene.js';

// Each of these means something to one CLI or another.
const AWKWARD = [
  '/help me',
  '@repo/README.md @README.md @repo @. @Component({a:1}) me@example.com \\@',
  '$mine $imagegen $ARGUMENTS $& ${AvailableTools} {{args}} !{id} @{repo/README.md} {env:HOME} {file:repo/README.md}',
  '\t"naïve" 日本語 `x` \\n',
];

test.for(VENDORS)('%s delivers a finding and its usage, for a diff that arrives unchanged', async (name) => {
  const { review, server, home, sent } = await scene(name, [FINDING], {
    files: { 'README.md': 'CANARY_attached\n', 'MyComponent.ts': 'CANARY_attached\n' },
    change: { 'notes.txt': `${AWKWARD.join('\n')}\n` },
  });
  home({ '.agents/skills/mine/SKILL.md': '---\nname: mine\ndescription: Mine\n---\nCANARY_skill\n' });
  const report = await review();

  expect(report.reviewer).toMatchObject({ status: 'ok', reason: null });
  expect(report.findings).toMatchObject([
    { claim: CLAIM, file: 'share.js', grounded: true, reviewers: [name] },
  ]);
  const usage = { inputTokens: TOKENS.input, cachedTokens: TOKENS.cached, outputTokens: TOKENS.output };
  expect(report.usage).toMatchObject({ ...usage, calls: 1, estimated: false });
  expect(report.usage.costUsd > 0).toBe(name === 'claude');
  expect(server.calls).toHaveLength(1);
  const prompt = textsOf(server.calls[0].body).join('\n');
  for (const line of AWKWARD) expect(prompt).toContain(`${line}\n`);
  expect(sent()).not.toMatch(/CANARY|<skill>/);
});

test.for(VENDORS)('%s reviews a real push, from an editor with a bare PATH', async (name) => {
  const { box } = await scene(name);
  expect(await box.cli(['setup', 'install', '--yes', '--no-gh'])).toMatchObject({ exitCode: 0 });
  const { exitCode, stderr } = await box.push(undefined, { env: { PATH: '/usr/bin:/bin' } });
  expect(stderr).toContain(CLAIM);
  expect(exitCode).toBe(0);
  expect(await box.git('rev-parse', 'origin/work')).toBe(await box.git('rev-parse', 'HEAD'));
});

test.for(VENDORS)('%s answers for three personas at once', async (name) => {
  const { box, review } = await scene(name);
  box.configure({ reviewers: [name], depth: 'quick', personas: ['auditor', 'adversary', 'pragmatist'] });
  const seats = (await review()).reviewers.filter(({ backend }) => backend === name);
  expect(seats).toMatchObject(Array(3).fill({ status: 'ok', reason: null }));
});

test.for(VENDORS)('%s never turns an empty or cut-off answer into a clean review', async (name) => {
  for (const step of [
    { text: '' },
    { text: '{"findings":[]}\nOn second thought: {"findings":[{"sev', cutOff: true },
  ]) {
    const report = await (await scene(name, [step])).review();
    expect(report).toMatchObject({ outcome: 'not-reviewed', reviewer: { status: 'error' } });
  }
});
