import { existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { dataDirectory } from '../support/directories.js';
import { writeAtomic } from '../support/files.js';
import { removeIfEmpty } from './edits.js';
import { installedRepositories } from './repositories.js';
import { renderScript, writeScript } from './scripts.js';

export const shimPath = (): string => join(dataDirectory(), 'bin', 'gh');

// The shim serves every repository, and looks for this file in the one that it runs in.
const optOut = (stateDir: string) => join(stateDir, 'no-gh');

export const wantsShim = (stateDir: string): boolean => !existsSync(optOut(stateDir));

export function setWantsShim(stateDir: string, wanted: boolean): void {
  if (wanted) rmSync(optOut(stateDir), { force: true });
  else writeAtomic(optOut(stateDir), '');
}

export function writeShim(): void {
  writeScript(shimPath(), renderScript('gh'));
}

/** Returns whether there was a shim that no repository wants any more. */
export function removeUnusedShim(): boolean {
  if (installedRepositories().some(wantsShim) || !existsSync(shimPath())) return false;
  rmSync(shimPath());
  removeIfEmpty(dirname(shimPath()));
  return true;
}

/** Whether typing "gh" reaches the shim. */
export function isShimFirst(): boolean {
  // Git for Windows runs a script without an extension, which Windows itself would not find.
  const first = which.sync('gh', { nothrow: true, pathExt: ';.EXE' });
  return !!first && existsSync(shimPath()) && realpathSync(first) === realpathSync(shimPath());
}
