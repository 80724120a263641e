import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseJsonc } from '../jsonc.js';
import { readOwnSettings, type Vendor } from '../vendor.js';

interface GeminiSettings {
  model: { name?: string };
  security: { auth?: { selectedType?: string } };
}

export const geminiHome = () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
export const geminiSettings = () =>
  readOwnSettings<GeminiSettings>(join(geminiHome(), 'settings.json'), parseJsonc);

export const vendor: Vendor = {
  name: 'gemini',
  package: '@google/gemini-cli',
  tested: '0.72.0',
  family: 'google',
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT'],
  logIn: 'To log in: start gemini and type /auth (or set GEMINI_API_KEY)',
  choose: (configured) => ({
    model: configured || process.env.GEMINI_MODEL || geminiSettings().model?.name || null,
    route: process.env.GOOGLE_GEMINI_BASE_URL ?? '',
  }),
  load: () => import('./adapter.js'),
};
