import { describe, expect, test } from 'vitest';
import { breaksOff } from '../../src/backends/output.ts';
import { machine } from './machine.js';

// Each name is a capture of the real CLI, under tests/fixtures/cli-output/.
const FAILURES = {
  claude: {
    'logged-out': ['not-logged-in', 'unauthorized-401'],
    quota: ['usage-limit', 'credit-low', 'rate-limit-429'],
    server: ['server-500', 'overloaded-529'],
    unreachable: ['unreachable'],
    'too-long': ['context-too-long'],
    incompatible: ['unknown-flag'],
    failed: ['unknown-model', 'refusal', 'max-turns'],
  },
  codex: {
    'logged-out': ['not-logged-in', 'unauthorized-401'],
    quota: ['usage-limit', 'quota', 'rate-limit-429'],
    server: ['server-500', 'overloaded-503'],
    unreachable: ['unreachable-bounded'],
    'too-long': ['context-too-long', 'input-too-large'],
    incompatible: ['unknown-flag', 'unknown-config-key', 'profile-install-unreadable'],
    failed: ['unknown-model'],
  },
  gemini: {
    'logged-out': ['not-logged-in', 'oauth-no-credentials', 'http-401', 'bad-api-key'],
    quota: ['http-429', 'quota-daily'],
    server: ['http-500'],
    unreachable: ['unreachable'],
    'too-long': ['context-overflow', 'max-tokens'],
    incompatible: ['unknown-flag'],
    failed: ['unknown-model', 'empty-answer'],
  },
  copilot: {
    'logged-out': ['not-logged-in', 'http-401'],
    quota: ['http-429'],
    server: ['http-500'],
    unreachable: ['unreachable'],
    'too-long': ['context-overflow'],
    incompatible: ['unknown-flag'],
    failed: ['unknown-model'],
  },
  opencode: {
    'logged-out': ['http-401', 'unknown-model-name'],
    quota: ['http-429'],
    server: ['http-500'],
    unreachable: ['unreachable'],
    incompatible: ['unknown-flag'],
    failed: ['unknown-model'],
  },
};

function replayed(name, capture) {
  const here = machine();
  here.replay(name, capture);
  return here.ask(name, { models: { opencode: 'lab/coder' } });
}

describe.for(Object.keys(FAILURES))('%s', (name) => {
  const cases = Object.entries(FAILURES[name]).flatMap(([kind, captures]) =>
    captures.map((capture) => [capture, kind]),
  );
  test.for(cases)('%s is %s', async ([capture, kind]) => {
    expect(await replayed(name, capture)).toEqual({
      ok: false,
      kind,
      reason: expect.stringMatching(/^.{20,500}$/),
    });
  });

  test('silence with exit 0 is no answer', async () => {
    const here = machine();
    here.install(name);
    expect(await here.ask(name, { models: { opencode: 'lab/coder' } })).toMatchObject({
      ok: false,
      kind: 'failed',
    });
  });
});

test.for([
  ['claude', 'success-schema', 'claude-opus-5-6', [1000, 200, 50, 0.00504]],
  ['claude', 'success-stream-json', 'claude-opus-5-6', [2000, 400, 100, 0.01008]],
  ['claude', 'verbose-json-array', 'claude-opus-5-6', [1000, 200, 50, 0.00504]],
  ['codex', 'success-schema', null, [1000, 200, 50, null]],
  ['codex', 'success-tool-call', null, [2000, 400, 100, null]],
  ['gemini', 'success', 'gemini-3.1-pro-preview-customtools', [100, 0, 20, null]],
  ['copilot', 'success-tool-call', 'gpt-4.1', null],
  ['opencode', 'success', 'lab/coder', [100, 0, 20, null]],
])('%s %s yields the answer, model and usage', async ([name, capture, model, counts]) => {
  const [inputTokens, cachedTokens, outputTokens, costUsd] = counts ?? [];
  const reply = await replayed(name, capture);
  expect(reply).toMatchObject({
    ok: true,
    model,
    usage: counts && { inputTokens, cachedTokens, outputTokens, costUsd },
  });
  expect(JSON.parse(reply.text)).toHaveProperty('findings');
});

test.for([
  ['{"findings":[{"claim":"a"}', true],
  ['```json\n{"verdicts":[],"findings":[{"evidence":"if (a) { b }', true],
  ['{"findings":[{"evidence":"if (a) {\\""}],"note":"{"}', false],
  ['{"findings":[{"evidence":"say("{")"}]}', false],
  ['Nothing found in `f() {`.', false],
])('%j breaks off: %s', ([answer, expected]) => {
  expect(breaksOff(answer)).toBe(expected);
});
