import { relative } from 'node:path';
import { readHookSettings, type HookSettings } from '../git/hook-settings.js';
import { stateDirectory, type Repository } from '../git/repository.js';
import { isInside } from '../support/files.js';

/** A repository, and how its hooks are set up. */
export interface Site extends HookSettings {
  repository: Repository;
  stateDir: string;
  /** Who else uses the hooks directory: nobody, whoever clones the repository, or other repositories. */
  sharing: 'private' | 'team' | 'global';
}

/** One way for one of our hooks to get run. */
export interface Placement {
  /** Completes "The hook is …". */
  where: string;
  /** Whether git runs our hook this way now. */
  active: boolean;
  /** True when it changes nothing of anyone else's. */
  unobtrusive?: boolean;
  /** Our own script, when git runs it directly. */
  file?: string;
  /** The file that may change only with consent, and who shares it. */
  shared?: { path: string; by: 'team' | 'global' };
  /** What the user has to do, where `apply` cannot do it all. */
  todo?: string;
  /** Changes nothing when called again. */
  apply(): void | Promise<void>;
}

export async function openSite(repository: Repository): Promise<Site> {
  const settings = await readHookSettings(repository);
  const within = (parent: string) => isInside(parent, settings.directory);
  const inCheckout = within(repository.root) || within(repository.mainRoot);
  const sharing = within(repository.commonDir) ? 'private' : inCheckout ? 'team' : 'global';
  return { ...settings, repository, stateDir: stateDirectory(repository), sharing };
}

/** A path as the user would type it at the top of the checkout. */
export function shown({ root }: Repository, path: string): string {
  return isInside(root, path) ? relative(root, path) : path;
}
