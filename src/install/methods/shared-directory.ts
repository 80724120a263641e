import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { HookEvent } from '../scripts.js';
import { shown, type Placement, type Site } from '../site.js';
import { inSharedScript, isExecutable } from './line.js';

/** husky 9 rewrites the stubs in `.husky/_` at every install, so the line goes in the script that they run. */
export function inHusky(site: Site, event: HookEvent): Placement | null {
  const { directory } = site;
  const parent = dirname(directory);
  if (basename(directory) !== '_' || !(existsSync(join(directory, 'h')) || basename(parent) === '.husky'))
    return null;
  const placement = inSharedScript(site, event, join(parent, event));
  if (existsSync(join(directory, event))) return placement;
  return { ...placement, active: false, todo: 'husky runs no hooks in this checkout yet. Run "npx husky".' };
}

const blocked = (todo: string): Placement => ({ where: 'nowhere', active: false, todo, apply() {} });

/** An empty `core.hooksPath`, or one such as /dev/null. */
export function whereHooksAreOff({ directory, repository, scope }: Site): Placement | null {
  const isOff =
    directory === repository.root || (existsSync(directory) && !statSync(directory).isDirectory());
  return isOff
    ? blocked(`core.hooksPath turns hooks off. Run "git config --${scope} --unset core.hooksPath".`)
    : null;
}

/** A directory that `core.hooksPath` names. */
export function inSharedDirectory(site: Site, event: HookEvent): Placement {
  const path = join(site.directory, event);
  if (!existsSync(path) || isExecutable(path)) return inSharedScript(site, event, path);
  return blocked(`git skips ${shown(site.repository, path)}, as it is not executable. Run "chmod +x" on it.`);
}
