import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FINDING, scene } from './scene.js';

const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
const loggedOut = (name, options) => scene(name, [FINDING], { loggedIn: false, ...options });

async function expectLogin({ review, probe, server }, login) {
  expect((await review()).reviewer).toMatchObject({ status: 'ok', reason: null });
  expect(await probe()).toMatchObject({ available: true, login });
  expect(server.calls).toHaveLength(1);
  return server.calls[0];
}

test.for([
  ['claude', 'API key (ANTHROPIC_API_KEY)'],
  ['codex', 'API key (CODEX_API_KEY)'],
  ['gemini', 'Gemini API key'],
  ['copilot', expect.stringMatching(/^your provider at http:/)],
  ['opencode', 'your provider "lab"'],
])('%s with an API key', async ([name, login]) => {
  const { headers } = await expectLogin(await scene(name), login);
  expect(JSON.stringify(headers)).toContain('contract-key');
});

test('claude with a subscription, started from an agent in simple mode', async () => {
  const it = await loggedOut('claude');
  Object.assign(it.box.env, QUIET, { ANTHROPIC_BASE_URL: it.server.url, CLAUDE_CODE_SIMPLE: '1' });
  const claudeAiOauth = {
    accessToken: 'plan-token',
    expiresAt: 4e12,
    scopes: ['user:inference'],
    subscriptionType: 'max',
  };
  it.home({ '.claude/.credentials.json': { claudeAiOauth } });
  expect((await expectLogin(it, 'Claude subscription (max)')).headers.authorization).toBe(
    'Bearer plan-token',
  );
});

test('claude with an apiKeyHelper, a gateway and a model in its settings', async () => {
  const it = await loggedOut('claude');
  const env = { ...QUIET, ANTHROPIC_BASE_URL: it.server.url };
  it.home({ '.claude/settings.json': { apiKeyHelper: 'echo helper-key', model: 'sonnet', env } });
  const { headers, body } = await expectLogin(it, 'API key (apiKeyHelper)');
  expect(headers['x-api-key']).toBe('helper-key');
  expect(body.model).toContain('sonnet');
});

test('claude on Vertex', async () => {
  const it = await loggedOut('claude');
  const env = {
    ...QUIET,
    CLAUDE_CODE_USE_VERTEX: '1',
    CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
    CLOUD_ML_REGION: 'us-east5',
    ANTHROPIC_VERTEX_BASE_URL: it.server.url,
    ANTHROPIC_VERTEX_PROJECT_ID: 'my-project',
  };
  it.home({ '.claude/settings.json': { env } });
  expect((await expectLogin(it, 'cloud account (vertex)')).url).toContain('/projects/my-project/');
});

test('claude on Bedrock', async () => {
  const it = await loggedOut('claude');
  const env = {
    ...QUIET,
    CLAUDE_CODE_USE_BEDROCK: '1',
    ANTHROPIC_BEDROCK_BASE_URL: it.server.url,
    AWS_PROFILE: 'work',
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  it.home({
    '.claude/settings.json': { env },
    '.aws/credentials': '[work]\naws_access_key_id = work-id\naws_secret_access_key = work-secret\n',
  });
  expect((await expectLogin(it, 'cloud account (bedrock)')).headers.authorization).toContain(
    'Credential=work-id/',
  );
});

test("codex with a subscription, whose refreshed token reaches the user's own file", async () => {
  const account = {
    'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'account' },
  };
  const token = (exp) => `e30.${Buffer.from(JSON.stringify({ exp, ...account })).toString('base64url')}.c2ln`;
  const tokens = (exp, refresh_token) => ({ id_token: token(exp), access_token: token(exp), refresh_token });
  const it = await scene('codex', [FINDING], { routes: { '/oauth/token': tokens(4e9, 'renewed') } });
  Object.assign(it.box.env, {
    CODEX_API_KEY: undefined,
    CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${it.server.url}/oauth/token`,
  });
  const stored = { ...tokens(1, 'stale'), account_id: 'account' };
  it.home({
    '.codex/auth.json': { auth_mode: 'chatgpt', tokens: stored, last_refresh: '2020-01-01T00:00:00Z' },
  });
  expect((await expectLogin(it, 'ChatGPT subscription')).headers.authorization).toBe(`Bearer ${token(4e9)}`);
  expect(JSON.parse(it.box.read(join(it.box.home, '.codex/auth.json'))).tokens.refresh_token).toBe('renewed');
});

test("codex with the user's own provider and model", async () => {
  const it = await loggedOut('codex');
  it.home({
    '.codex/config.toml': `model = "lab-coder"
      model_provider = "lab"
      [model_providers.lab]
      name = "Lab"
      base_url = "${it.server.url}/v1"
      experimental_bearer_token = "lab-token"
      http_headers = { X-Team = "blue" }
      query_params = { api-version = "7" }`,
  });
  expect(await expectLogin(it, 'your provider "lab"')).toMatchObject({
    url: '/v1/responses?api-version=7',
    headers: { authorization: 'Bearer lab-token', 'x-team': 'blue' },
    body: { model: 'lab-coder' },
  });
});

test('gemini with its key in ~/.gemini/.env and its model in its settings', async () => {
  const it = await scene('gemini');
  delete it.box.env.GEMINI_API_KEY;
  const settings = JSON.parse(it.box.read(join(it.box.home, '.gemini/settings.json')));
  it.home({
    '.gemini/.env': 'GEMINI_API_KEY=file-key\n',
    '.gemini/settings.json': { ...settings, model: { name: 'gemini-2.5-pro' } },
  });
  const { headers, url } = await expectLogin(it, 'Gemini API key');
  expect(headers['x-goog-api-key']).toBe('file-key');
  expect(url).toContain('gemini-2.5-pro');
});

test('gemini on Vertex', async () => {
  const it = await loggedOut('gemini');
  Object.assign(it.box.env, { GOOGLE_API_KEY: 'vertex-key', GOOGLE_VERTEX_BASE_URL: it.server.url });
  it.home({
    '.gemini/settings.json': {
      security: { auth: { selectedType: 'vertex-ai' } },
      privacy: { usageStatisticsEnabled: false },
    },
  });
  expect((await expectLogin(it, 'cloud account (vertex)')).url).toContain('/publishers/google/');
});

test.for([
  ['a stored login', {}, { '.local/share/opencode/auth.json': { lab: { type: 'api', key: 'own-key' } } }],
  ['a key in a file beside its settings', { apiKey: '{file:./key}' }, { '.config/opencode/key': 'own-key' }],
])('opencode with %s', async ([, options, files]) => {
  const it = await scene('opencode');
  const settings = JSON.parse(it.box.read(join(it.box.home, '.config/opencode/opencode.json')));
  settings.provider.lab.options = { baseURL: `${it.server.url}/v1`, ...options };
  it.home({ '.config/opencode/opencode.json': settings, ...files });
  expect((await expectLogin(it, 'your provider "lab"')).headers.authorization).toBe('Bearer own-key');
});
