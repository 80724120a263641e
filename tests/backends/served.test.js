import { describe, expect, test } from 'vitest';
import { ollamaHost } from '../../src/backends/ollama/host.ts';
import { probeReviewers } from '../../src/backends/probe.ts';
import { modelServer } from '../contract/servers/model-server.js';
import { machine, settingsWith } from './machine.js';

const ANSWER = { json: { findings: [] } };
const ROUTES = {
  '/api/show': { model_info: { 'qwen3.context_length': 40_960 } },
  '/api/version': { version: '0.12.0' },
};

async function served(name, steps, { routes = ROUTES, env, endpoint } = {}) {
  const server = await modelServer(steps, { routes });
  const here = machine({ OLLAMA_HOST: server.url.replace('http://', ''), ...env });
  const config = {
    models: { ollama: 'qwen3' },
    endpoints: { lab: { url: `${server.url}/v1`, model: 'qwen3', ...endpoint } },
  };
  const probe = async () => (await probeReviewers(settingsWith(config), [name]))[0];
  return { server, probe, ask: (request) => here.ask(name, config, request) };
}

describe.for(['ollama', 'lab'])('%s', (name) => {
  test('answers with its usage, and without its thoughts', async () => {
    const { ask } = await served(name, [{ text: '<think>{"findings":[1]}</think>\n{"findings":[]}' }]);
    const usage = { inputTokens: 700, outputTokens: 50 };
    expect(await ask()).toMatchObject({ ok: true, text: '{"findings":[]}', model: 'qwen3', usage });
  });

  test.for([
    [{ status: 401 }, 'logged-out'],
    [{ status: 429 }, 'quota'],
    [{ status: 500 }, 'server'],
    [{ status: 400, body: { error: 'the input length exceeds the context length' } }, 'too-long'],
    [{ ...ANSWER, cutOff: true }, 'too-long'],
    [{ text: '' }, 'failed'],
  ])('%j is %s', async ([step, kind]) => {
    expect(await (await served(name, [step])).ask()).toMatchObject({ ok: false, kind });
  });

  test('an answer to a prompt that the server cut is not accepted', async () => {
    const { ask } = await served(name, [{ ...ANSWER, tokensRead: 2048 }]);
    expect(await ask({ prompt: 'const a = 1;\n'.repeat(2500) })).toMatchObject({ kind: 'too-long' });
  });

  test('a silent server times out, and a stopped one is unreachable', async () => {
    const { ask, probe, server } = await served(name, [{ hang: true }]);
    expect(await ask({ timeoutMs: 300 })).toMatchObject({ kind: 'timeout' });
    server.close();
    expect(await ask()).toMatchObject({ kind: 'unreachable' });
    expect(await probe()).toMatchObject({ available: false, problem: expect.stringContaining(server.url) });
  });

  test('probing calls no model', async () => {
    const { probe, server } = await served(name, [ANSWER]);
    expect(await probe()).toMatchObject({ available: true, family: 'qwen' });
    expect(server.calls).toEqual([]);
  });
});

test('ollama is told not to truncate, and gets a context that fits the prompt and the model', async () => {
  const { ask, server } = await served('ollama', [ANSWER]);
  for (const size of [100, 60_000, 110_000]) await ask({ prompt: 'x'.repeat(size) });
  expect(server.calls[0].body).toMatchObject({ truncate: false, shift: false, format: { type: 'object' } });
  expect(await ask({ prompt: 'x'.repeat(200_000) })).toMatchObject({ kind: 'too-long' });
  expect(server.calls.map(({ body }) => body.options.num_ctx)).toEqual([16_384, 32_768, 40_960]);
});

test('an older ollama that cut a dense prompt to half its context is noticed', async () => {
  const { ask } = await served('ollama', [{ ...ANSWER, tokensRead: 8194 }]);
  expect(await ask({ prompt: 'aGk9'.repeat(8000) })).toMatchObject({ kind: 'too-long' });
});

test('a model that ollama lacks names the command that fetches it', async () => {
  const { ask } = await served('ollama', [ANSWER], { routes: {} });
  expect(await ask()).toMatchObject({
    kind: 'missing',
    reason: expect.stringContaining('ollama pull qwen3'),
  });
});

test.for([
  ['', 'http://127.0.0.1:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  [':9000', 'http://127.0.0.1:9000'],
  ['[::1]', 'http://[::1]:11434'],
  ['box:9000/llm/', 'http://box:9000/llm'],
  ['https://box/', 'https://box'],
])('OLLAMA_HOST=%s is %s', ([value, url]) => {
  expect(ollamaHost(value)).toBe(url);
});

test("an endpoint gets its own key, and never the user's OpenAI account", async () => {
  const env = {
    LAB_KEY: 'lab-key',
    OPENAI_API_KEY: 'private',
    OPENAI_ORG_ID: 'private',
    OPENAI_CUSTOM_HEADERS: 'X-Team: private',
  };
  for (const [endpoint, authorization] of [[{}], [{ api_key_env: 'LAB_KEY' }, 'Bearer lab-key']]) {
    const { ask, server } = await served('lab', [ANSWER], { env, endpoint });
    await ask();
    expect(server.calls[0].headers.authorization).toBe(authorization);
    expect(JSON.stringify(server.calls[0].headers)).not.toContain('private');
  }
});

test('an endpoint whose key is not set is not called', async () => {
  const { ask, server } = await served('lab', [ANSWER], { endpoint: { api_key_env: 'LAB_KEY' } });
  expect(await ask()).toMatchObject({ kind: 'logged-out', reason: expect.stringContaining('LAB_KEY') });
  expect(server.requests).toEqual([]);
});

test('an endpoint that knows no schemas is asked again without one', async () => {
  const refusal = { status: 400, body: { error: { message: 'This response_format type is unavailable' } } };
  const { ask, server } = await served('lab', [refusal, ANSWER]);
  expect(await ask()).toMatchObject({ ok: true });
  expect(server.calls.map(({ body }) => body.response_format?.type)).toEqual(['json_schema', undefined]);
});
