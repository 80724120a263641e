import { join } from 'node:path';
import { lendFiles, privateHome } from '../private-home.js';
import { pick } from '../vendor.js';
import { codexHome, codexSettings, type Provider } from './vendor.js';

const KEPT_SETTINGS = [
  ...['model_provider', 'openai_base_url', 'chatgpt_base_url', 'model_catalog_json', 'model_context_window'],
  ...['cli_auth_credentials_store', 'forced_login_method', 'forced_chatgpt_workspace_id', 'analytics'],
];

/** Settings as `-c` options, whose values are inline TOML. */
export function overrides(settings: Record<string, unknown>): string[] {
  return Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${inline(value)}`]);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}=${inline(item)}`).join(',')}}`;
}

/** The user's login and provider, and nothing else of theirs. `--ignore-user-config` would drop the provider too. */
export function ownLogin(): { args: string[]; env: NodeJS.ProcessEnv; provider: Provider | undefined } {
  const settings = codexSettings();
  const kept = pick(settings, KEPT_SETTINGS);
  const env: NodeJS.ProcessEnv = {};
  const id = settings.model_provider ?? 'openai';
  const provider = settings.model_providers?.[id];
  if (provider) kept.model_providers = { [id]: secretsToVariables(provider, env) };

  // No option keeps out the AGENTS.md in Codex's home. A keyring entry, though, is tied to that home's path.
  if ((settings.cli_auth_credentials_store ?? 'file') === 'file') {
    env.CODEX_HOME = join(privateHome('codex', codexHome()), '.codex');
    lendFiles(codexHome(), env.CODEX_HOME, ['auth.json', 'auth.lock', '.env']);
  }
  return { args: overrides(kept), env, provider };
}

/** Every user of the machine can read a command line. */
function secretsToVariables(provider: Provider, env: NodeJS.ProcessEnv): Provider {
  const { experimental_bearer_token: token, http_headers: headers = {}, ...rest } = provider;
  if (token && !rest.env_key) env[(rest.env_key = 'REVIEW_PROVIDER_TOKEN')] = token;
  for (const [index, [header, value]] of Object.entries(headers).entries()) {
    env[`REVIEW_PROVIDER_SECRET_${index}`] = value;
    rest.env_http_headers = { [header]: `REVIEW_PROVIDER_SECRET_${index}`, ...rest.env_http_headers };
  }
  return rest;
}
