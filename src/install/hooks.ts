import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inGitConfig, removeFromGitConfig } from './methods/config-hook.js';
import { inHookFile, isOurHook, removeHookFiles } from './methods/hook-file.js';
import { inLefthook } from './methods/lefthook.js';
import { inHusky, inSharedDirectory, whereHooksAreOff } from './methods/shared-directory.js';
import { inSimpleGitHooks } from './methods/simple-git-hooks.js';
import { EVENTS, renderScript, writeScript, type HookEvent } from './scripts.js';
import type { Placement, Site } from './site.js';

/** The scripts in the state directory, which our line in anyone else's hook leads to. */
export const LAUNCHERS = EVENTS.flatMap((event) => [event, `${event}.include`]);

async function amongHookFiles(site: Site, event: HookEvent): Promise<Placement> {
  return (
    whereHooksAreOff(site) ??
    inHusky(site, event) ??
    (await inLefthook(site, event)) ??
    (site.sharing === 'global' ? null : inSimpleGitHooks(site, event)) ??
    (site.sharing === 'private' ? inHookFile(site, event) : inSharedDirectory(site, event))
  );
}

/**
 * The way that this repository should run our hook. A hook file of ours works with any git, such as one that an editor
 * brings, so it wins where it is in place or disturbs nobody. Otherwise git's configuration does, if git reads it.
 */
export async function placeHook(site: Site, event: HookEvent): Promise<Placement> {
  const file = await amongHookFiles(site, event);
  const config = inGitConfig(site, event);
  const inPlace = file.file !== undefined && isOurHook(file.file);
  if (site.runsConfigHooks && !inPlace && (config.active || config.todo || !file.unobtrusive)) return config;
  return {
    ...file,
    async apply() {
      await file.apply();
      await removeFromGitConfig(site, event);
    },
  };
}

export function writeLaunchers(stateDir: string): void {
  for (const name of LAUNCHERS) writeScript(join(stateDir, name), renderScript(name));
}

/** Returns the earlier hooks that could not go back under their own names. */
export async function removeHooks(site: Site): Promise<string[]> {
  for (const name of LAUNCHERS) rmSync(join(site.stateDir, name), { force: true });
  for (const event of EVENTS) await removeFromGitConfig(site, event);
  // core.hooksPath may have changed since the installation.
  const directories = new Set([join(site.repository.commonDir, 'hooks')]);
  if (site.sharing === 'private') directories.add(site.directory);
  return [...directories].flatMap(removeHookFiles);
}
