import { expect, test } from 'vitest';
import { VENDOR_NAMES } from '../../src/backends/names.ts';
import { probeReviewers } from '../../src/backends/probe.ts';
import { PINNED } from '../contract/tools/vendor-clis.js';
import { modelServer } from '../contract/servers/model-server.js';
import { sandbox } from '../helpers/sandbox.js';
import { machine, settingsWith } from './machine.js';

const probe = async (name, config) => (await probeReviewers(settingsWith(config), [name]))[0];

test.for([
  [
    'claude',
    'auth-status-key',
    { version: '2.1.358', available: true, login: 'API key (ANTHROPIC_API_KEY)' },
  ],
  ['claude', 'auth-status-oauth', { login: 'Claude subscription (max)' }],
  ['claude', 'auth-status-none', { available: false, problem: expect.stringContaining('claude auth login') }],
  ['codex', 'login-status-oauth', { version: '0.177.4', login: 'ChatGPT subscription' }],
  ['codex', 'login-status-none', { available: false, problem: expect.stringContaining('codex login') }],
  ['gemini', 'not-logged-in', { version: '0.72.0', available: false }],
  ['copilot', 'not-logged-in', { version: '1.0.102', login: 'Copilot plan (stored login, not checked)' }],
  ['opencode', 'success', { version: '1.19.5', problem: expect.stringContaining('no model chosen') }],
])('%s with %s', async ([name, capture, expected]) => {
  machine().replay(name, capture);
  expect(await probe(name)).toMatchObject(expected);
});

test('a CLI that is too old is named with the command that replaces it', async () => {
  machine().install('claude', 'echo "2.1.99 (Claude Code)"');
  expect((await probe('claude')).problem).toMatch(
    /2\.1\.99 is older.*npm install -g @anthropic-ai\/claude-code@/,
  );
});

test.for(VENDOR_NAMES)('the version of %s that we recommend is the one under contract', async (name) => {
  const { vendor } = await import(`../../src/backends/${name}/vendor.ts`);
  expect(vendor.tested).toBe(PINNED[vendor.package]);
});

test("a command's program is looked for, not run", async () => {
  const here = machine();
  here.install('present', 'exit 1');
  const commands = { good: 'present --print', bad: 'absent --print' };
  expect(await probe('good', { commands })).toMatchObject({ available: true });
  expect(await probe('bad', { commands })).toMatchObject({
    available: false,
    problem: expect.stringContaining('absent'),
  });
});

test('detect names self, or says that no harness was recognised', async () => {
  const box = await sandbox();
  box.env.OLLAMA_HOST = (await modelServer()).url;
  box.script(`${box.bin}/copilot`, 'echo "GitHub Copilot CLI 1.0.102."');
  box.configure({ reviewers: ['copilot'] });
  const { stdout } = await box.cli(['detect']);
  expect(stdout).toMatch(/^copilot +available +1\.0\.102 /m);
  expect(stdout).toContain(
    'No harness recognised, so no reviewer is excluded as self.\nA review would ask: copilot.',
  );

  const report = JSON.parse((await box.cli(['detect', '--json'], { env: { COPILOT_CLI: '1' } })).stdout);
  expect(report).toMatchObject({
    harnesses: ['copilot'],
    chosen: [],
    notes: [expect.stringContaining('self: fallback')],
  });
  expect(report.backends.filter(({ self }) => self)).toMatchObject([
    { name: 'copilot', path: `${box.bin}/copilot` },
  ]);
});
