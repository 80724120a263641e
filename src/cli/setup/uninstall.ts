import { rmSync } from 'node:fs';
import { readHookSettings } from '../../git/hook-settings.js';
import { requireRepository, stateDirectory } from '../../git/repository.js';
import { removeHookFiles } from '../../install/methods/hook-file.js';
import { installationPath } from '../../store/installation.js';

export async function uninstall(): Promise<void> {
  const repository = await requireRepository(process.cwd());
  removeHookFiles((await readHookSettings(repository)).directory);
  rmSync(installationPath(stateDirectory(repository)), { force: true });
  console.log('Removed the hooks.');
}
