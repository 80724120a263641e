import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readInstallation } from '../store/installation.js';
import { dataDirectory } from '../support/directories.js';
import { readText, writeAtomic } from '../support/files.js';
import { digest } from '../support/text.js';
import { removeIfEmpty } from './edits.js';

// One file for each repository that is set up, so that what they share can go with the last of them.
const register = () => join(dataDirectory(), 'repositories');

export function registerRepository(stateDir: string): void {
  const path = join(register(), digest(stateDir));
  if (!existsSync(path)) writeAtomic(path, stateDir);
}

/** The state directories of the repositories that are still set up. Forgets the others. */
export function installedRepositories(): string[] {
  if (!existsSync(register())) return [];
  const installed = readdirSync(register()).flatMap((name) => {
    const stateDir = readText(join(register(), name));
    if (stateDir && readInstallation(stateDir)) return [stateDir];
    rmSync(join(register(), name), { force: true });
    return [];
  });
  removeIfEmpty(register());
  return installed;
}
