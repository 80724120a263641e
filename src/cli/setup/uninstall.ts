import { existsSync, rmSync } from 'node:fs';
import { fileAt } from '../../git/queries.js';
import { requireRepository } from '../../git/repository.js';
import { editedFiles, removeIfEmpty, undoEdits } from '../../install/edits.js';
import { removeHooks } from '../../install/hooks.js';
import { hasLine } from '../../install/methods/line.js';
import { installedRepositories } from '../../install/repositories.js';
import { EVENTS } from '../../install/scripts.js';
import { removeUnusedShim, setWantsShim } from '../../install/shim.js';
import { openSite, shown, type Site } from '../../install/site.js';
import { installationPath } from '../../store/installation.js';
import { dataDirectory } from '../../support/directories.js';
import type { SetupOptions } from './define.js';
import { confirm, say } from './dialogue.js';

/** Files in which our line has been committed, and so may serve teammates, that the user does not want changed. */
async function filesToKeep({ repository, stateDir }: Site, options: SetupOptions): Promise<string[]> {
  const keep = [];
  for (const path of options.yes ? [] : editedFiles(stateDir)) {
    const name = shown(repository, path).replaceAll('\\', '/');
    const committed = await fileAt(repository, 'HEAD', name);
    if (!EVENTS.some((event) => hasLine(committed, event))) continue;
    if (
      await confirm(options, `Our line in ${name} is committed, and teammates may use it. Remove it?`, false)
    )
      continue;
    say(`Left the committed line in ${name}, where it does nothing for you now. Give --yes to remove it.`);
    keep.push(path);
  }
  return keep;
}

// It reads no configuration, so that a broken one cannot prevent it.
export async function uninstall(options: SetupOptions): Promise<void> {
  const site = await openSite(await requireRepository(process.cwd()));
  const { repository, stateDir } = site;
  const installed = existsSync(installationPath(stateDir));
  const stuck = undoEdits(stateDir, await filesToKeep(site, options));
  const displaced = await removeHooks(site);
  rmSync(installationPath(stateDir), { force: true });
  setWantsShim(stateDir, true);
  removeIfEmpty(stateDir);
  say(
    installed
      ? 'Removed the hooks. Your configuration, dismissals and history stay.'
      : 'adversarial-review is not installed in this repository.',
  );

  if (removeUnusedShim()) say('Removed the gh shim, as no other repository uses it.');
  if (!installedRepositories().length) stuck.push(...undoEdits(dataDirectory()));
  removeIfEmpty(dataDirectory());

  for (const path of displaced)
    say(
      `Two hooks want the same name. One is kept as ${shown(repository, path)}, where git does not run it.`,
    );
  for (const path of stuck)
    say(
      `${shown(repository, path)} has changed around what setup added. That does nothing now; remove it by hand.`,
    );
}
