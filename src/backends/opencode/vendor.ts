import { homedir } from 'node:os';
import { join } from 'node:path';
import { Failed, failure } from '../failure.js';
import { parseJsonc } from '../jsonc.js';
import { readOwnSettings, type Vendor } from '../vendor.js';

export interface OpencodeSettings {
  model: string;
  provider: Record<string, { options?: { baseURL?: string } }>;
}

export const opencodeHome = () => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');

/** The user's settings, lowest first. */
export function opencodeLayers(): { path: string; settings: Partial<OpencodeSettings> }[] {
  const {
    OPENCODE_CONFIG: file,
    OPENCODE_CONFIG_DIR: directory,
    OPENCODE_CONFIG_CONTENT: inline,
  } = process.env;
  const inside = (parent: string) => ['opencode.json', 'opencode.jsonc'].map((name) => join(parent, name));
  const files = [
    ...[join(opencodeHome(), 'config.json'), ...inside(opencodeHome()), ...(file ? [file] : [])],
    ...[...inside(join(homedir(), '.opencode')), ...(directory ? inside(directory) : [])],
  ].map((path) => ({ path, settings: readOwnSettings<OpencodeSettings>(path, parseJsonc) }));
  return inline ? [...files, { path: '.', settings: parseJsonc(inline) as OpencodeSettings }] : files;
}

export const vendor: Vendor = {
  name: 'opencode',
  package: 'opencode-ai',
  tested: '1.19.5',
  family: null,
  keyVariables: [],
  logIn: 'To log in: opencode auth login',
  choose(configured) {
    const layers = opencodeLayers().map(({ settings }) => settings);
    const model = configured ?? layers.findLast((layer) => layer.model)?.model;
    // Left to itself, it would send the code to a free hosted model that the user never chose.
    if (!model) {
      const wayOut = 'Set "models: {opencode: PROVIDER/MODEL}" to one that "opencode models" shows.';
      throw new Failed(failure('missing', `no model chosen. ${wayOut}`));
    }
    const [provider = ''] = model.split('/');
    return { model, route: layers.map((layer) => layer.provider?.[provider]?.options?.baseURL).join('') };
  },
  load: () => import('./adapter.js'),
};
