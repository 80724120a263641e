import { existsSync, lstatSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.js';
import { cacheDirectory } from '../support/directories.js';
import { makePrivateDirectory, readText, writeAtomic } from '../support/files.js';
import { digest } from '../support/text.js';

/** A kept directory that stands in for a CLI's own, so that the user's instructions and plugins are not in it. */
export function privateHome(name: string, real: string): string {
  return makePrivateDirectory(join(cacheDirectory(), 'homes', `${name}-${digest(real).slice(0, 8)}`));
}

/** Links the files of a login into a private home. They are never copied: a refreshed token must reach the user. */
export function lendFiles(real: string, home: string, names: string[]): void {
  makePrivateDirectory(home);
  if (!existsSync(real)) return;
  for (const name of names) {
    const [target, link] = [join(real, name), join(home, name)];
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    // A CLI that replaced the link left a login here that would outlive the user's logging out.
    if (lstatSync(link, { throwIfNoEntry: false })?.isFile()) rmSync(link, { force: true });
    try {
      symlinkSync(target, link);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}

/** Writes settings that calls under way may be reading. */
export function keepSettings(path: string, settings: object): void {
  const text = JSON.stringify(settings);
  if (readText(path) !== text) writeAtomic(path, text);
}
