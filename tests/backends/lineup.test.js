import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { familyOf } from '../../src/backends/families.ts';
import { chooseReviewers } from '../../src/backends/lineup.ts';
import { machine, settingsWith } from './machine.js';

const names = (reviewers) => reviewers.map(({ name }) => name);
const choose = (config) => chooseReviewers(settingsWith(config));

function withInstalled(clis, variables) {
  const here = machine(variables);
  for (const name of clis) here.install(name, `touch "${here.root}/started"`);
  return here;
}

test('by default three installed CLIs are chosen, and none is started', async () => {
  const here = withInstalled(['claude', 'codex', 'gemini', 'copilot']);
  expect(names((await choose()).chosen)).toEqual(['codex', 'claude', 'gemini']);
  expect(existsSync(join(here.root, 'started'))).toBe(false);
});

test('the default panel has one reviewer per family, and no opencode without a model', async () => {
  withInstalled(['codex', 'copilot', 'opencode']);
  const { chosen, skipped } = await choose({ models: { copilot: 'gpt-5' } });
  expect(names(chosen)).toEqual(['codex']);
  expect(skipped).toMatchObject([{ name: 'opencode', reason: expect.stringContaining('no model chosen') }]);
});

test("self is the harness's backend and any model of its family, the user's saved one included", async () => {
  const here = withInstalled(['claude', 'codex', 'copilot', 'opencode'], { CLAUDECODE: '1' });
  here.write('home/.copilot/settings.json', '{"model": "claude-sonnet-5"} // saved');
  const { chosen, skipped } = await choose({ models: { opencode: 'openrouter/anthropic/claude-opus-5' } });
  expect(names(chosen)).toEqual(['codex']);
  expect(skipped.map(({ name, reason }) => `${name} ${reason}`)).toEqual([
    'claude self',
    'copilot self',
    'opencode self',
  ]);
});

test.for([
  ['exclude', ['codex'], []],
  ['fallback', ['codex'], ['claude']],
  ['include', ['claude', 'codex'], []],
])('self: %s', async ([self, chosen, fallback]) => {
  withInstalled(['claude', 'codex'], { CLAUDECODE: '1' });
  const lineup = await choose({ self, reviewers: ['claude', 'codex'] });
  expect([names(lineup.chosen), names(lineup.fallback)]).toEqual([chosen, fallback]);
});

test('with nobody left, the notes say why and what to do', async () => {
  const here = machine({ CLAUDECODE: '1' });
  expect((await choose()).notes).toEqual([
    expect.stringMatching(/^No reviewer is installed.*adversarial-review setup$/),
  ]);
  here.install('claude');
  expect((await choose()).notes).toEqual([expect.stringContaining('"self: fallback"')]);
  expect((await choose({ self: 'fallback' })).notes).toEqual([]);
});

test('a reviewer that was not accepted is skipped, even as a fallback', async () => {
  withInstalled(['claude', 'codex', 'gemini'], { CLAUDECODE: '1' });
  const { chosen, fallback, skipped } = await choose({ allowed: ['gemini'], self: 'fallback' });
  expect([names(chosen), fallback, names(skipped)]).toEqual([['gemini'], [], ['codex', 'claude']]);
  expect(skipped[0].reason).toContain('adversarial-review setup install --yes');
});

test('a CLI is found at its recorded path, but never through a relative PATH entry', async () => {
  const here = withInstalled(['codex']);
  const before = process.cwd();
  process.chdir(here.root);
  here.setEnv({ PATH: 'bin' });
  const lost = await here.reviewer('codex').finally(() => process.chdir(before));
  expect(lost.unavailable).toEqual({
    kind: 'missing',
    reason: expect.stringContaining('npm install -g @openai/codex'),
  });
  expect(
    (await here.reviewer('codex', { paths: { codex: join(here.bin, 'codex') } })).unavailable,
  ).toBeNull();
});

test('a sandbox without network is reported at once', async () => {
  const here = withInstalled(['claude'], { CODEX_SANDBOX_NETWORK_DISABLED: '1' });
  expect(await here.ask('claude')).toMatchObject({
    kind: 'unreachable',
    reason: expect.stringContaining('sandbox'),
  });
  expect(existsSync(join(here.root, 'started'))).toBe(false);
});

test("the identity follows the model and provider in the CLI's own settings", async () => {
  const here = withInstalled(['codex']);
  const identities = new Set();
  for (const settings of ['', 'model = "gpt-5.5"', 'model = "gpt-5.5"\nmodel_provider = "lab"']) {
    here.write('home/.codex/config.toml', settings);
    identities.add((await here.reviewer('codex')).identity);
  }
  expect(identities.size).toBe(3);
});

test.for([
  ['codex', '.codex/config.toml', 'model_provider = "lab"\ntoken = secret-value'],
  ['claude', '.claude/settings.json', '{"env": {"ANTHROPIC_API_KEY": secret-value}}'],
  ['opencode', '.config/opencode/opencode.json', '{"provider": secret-value'],
])('damaged %s settings never mean the default provider', async ([name, path, text]) => {
  const here = withInstalled([name]);
  here.write(`home/${path}`, text);
  const { reason } = await here.ask(name, { models: { [name]: 'lab/coder' } });
  expect(reason).toContain(`cannot read ${join(here.home, path)}`);
  expect(reason).not.toContain('secret-');
  expect(existsSync(join(here.root, 'started'))).toBe(false);
});

test.for([
  ['opus', 'anthropic'],
  ['us.anthropic.claude-sonnet-5-v1:0', 'anthropic'],
  ['o3-mini', 'openai'],
  ['gpt-oss:20b', 'openai'],
  ['ollama/qwen3-coder:30b', 'qwen'],
  ['ollama/coder', null],
  ['deepseek-r1-distill-llama-70b', 'deepseek'],
  ['gemma3', 'google'],
])('%s is of the family %s', ([model, family]) => {
  expect(familyOf(model)).toBe(family);
});
