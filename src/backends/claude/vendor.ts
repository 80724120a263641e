import { homedir } from 'node:os';
import { join } from 'node:path';
import { pick, readOwnSettings, type Vendor } from '../vendor.js';

const ROUTING = [
  'ANTHROPIC_BASE_URL',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
];

export function claudeSettings() {
  const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  return readOwnSettings<{ model: string; env: Record<string, string> }>(
    join(home, 'settings.json'),
    JSON.parse,
  );
}

export const vendor: Vendor = {
  name: 'claude',
  package: '@anthropic-ai/claude-code',
  tested: '2.1.358',
  oldest: '2.1.248',
  family: 'anthropic',
  keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CONFIG_DIR'],
  logIn: 'To log in: claude auth login',
  choose(configured) {
    const settings = claudeSettings();
    const env = { ...process.env, ...settings.env };
    const model = configured || env.ANTHROPIC_MODEL || settings.model || null;
    return { model, route: JSON.stringify(pick(env, ROUTING), ROUTING) };
  },
  load: () => import('./adapter.js'),
};
