import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseJsonc } from '../jsonc.js';
import { readOwnSettings, type Vendor } from '../vendor.js';

export const copilotHome = () => process.env.COPILOT_HOME || join(homedir(), '.copilot');
export const copilotSettings = () =>
  readOwnSettings<{ model: string; skillDirectories: string[] }>(
    join(copilotHome(), 'settings.json'),
    parseJsonc,
  );

export const vendor: Vendor = {
  name: 'copilot',
  package: '@github/copilot',
  tested: '1.0.102',
  oldest: '1.0.100',
  family: null,
  keyVariables: ['COPILOT_PROVIDER_API_KEY', 'COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'],
  logIn: 'To log in: copilot login',
  choose: (configured) => ({
    model: configured || process.env.COPILOT_MODEL || copilotSettings().model || null,
    route: process.env.COPILOT_PROVIDER_BASE_URL ?? '',
  }),
  load: () => import('./adapter.js'),
};
