import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { readOwnSettings, type Vendor } from '../vendor.js';

export interface Provider {
  base_url?: string;
  env_key?: string;
  requires_openai_auth?: boolean;
  experimental_bearer_token?: string;
  http_headers?: Record<string, string>;
  env_http_headers?: Record<string, string>;
}

export interface CodexSettings {
  model: string;
  model_provider: string;
  model_providers: Record<string, Provider>;
  openai_base_url: string;
  cli_auth_credentials_store: string;
  profile: string;
  profiles: Record<string, Partial<CodexSettings>>;
}

export const codexHome = () => process.env.CODEX_HOME || join(homedir(), '.codex');

/** The user's `config.toml`, with its default profile applied. */
export function codexSettings(): Partial<CodexSettings> {
  const settings = readOwnSettings<CodexSettings>(join(codexHome(), 'config.toml'), parse);
  return { ...settings, ...settings.profiles?.[settings.profile ?? ''] };
}

export const vendor: Vendor = {
  name: 'codex',
  package: '@openai/codex',
  tested: '0.177.4',
  family: 'openai',
  keyVariables: ['CODEX_API_KEY', 'CODEX_HOME'],
  logIn: 'To log in: codex login (or set CODEX_API_KEY)',
  choose(configured) {
    const { model, model_provider: id = 'openai', model_providers, openai_base_url } = codexSettings();
    return {
      model: configured ?? model ?? null,
      route: `${id} ${model_providers?.[id]?.base_url ?? openai_base_url ?? ''}`,
    };
  },
  load: () => import('./adapter.js'),
};
