import type { Settings } from '../model/project.js';
import type { Backend } from './backend.js';
import { commandBackend, endpointBackend, ollamaBackend, vendorBackend } from './kinds.js';
import { BACKEND_NAMES, type VendorName } from './names.js';
import { UserError } from '../model/errors.js';
import type { Vendor } from './vendor.js';

const VENDORS: Record<VendorName, () => Promise<{ vendor: Vendor }>> = {
  claude: () => import('./claude/vendor.js'),
  codex: () => import('./codex/vendor.js'),
  gemini: () => import('./gemini/vendor.js'),
  copilot: () => import('./copilot/vendor.js'),
  opencode: () => import('./opencode/vendor.js'),
};

export function knownNames({ config }: Settings): string[] {
  return [...new Set([...BACKEND_NAMES, ...Object.keys(config.commands), ...Object.keys(config.endpoints)])];
}

export async function findBackend(name: string, settings: Settings): Promise<Backend> {
  const { commands, endpoints, models } = settings.config;
  const own = <T>(table: Record<string, T>) => (Object.hasOwn(table, name) ? table[name] : undefined);
  const [command, endpoint, load, model = null] = [own(commands), own(endpoints), own(VENDORS), own(models)];
  if (command !== undefined) return commandBackend(name, command, model);
  if (endpoint) return endpointBackend(name, { ...endpoint, model: model ?? endpoint.model });
  if (name === 'ollama') return ollamaBackend(model);
  if (load) return vendorBackend((await load()).vendor, model, own(settings.paths));
  const { suggest } = await import('../support/suggest.js');
  throw new UserError(`Unknown reviewer "${name}". ${suggest(name, knownNames(settings))}`);
}
