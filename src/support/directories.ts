import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

function xdg(variable: string, fallback: string): string {
  const value = process.env[variable];
  return join(value && isAbsolute(value) ? value : join(homedir(), fallback), 'adversarial-review');
}

export const configDirectory = (): string => xdg('XDG_CONFIG_HOME', '.config');
export const cacheDirectory = (): string => xdg('XDG_CACHE_HOME', '.cache');
export const dataDirectory = (): string => xdg('XDG_DATA_HOME', '.local/share');
