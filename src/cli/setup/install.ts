import { readHookSettings } from '../../git/hook-settings.js';
import { requireRepository, stateDirectory } from '../../git/repository.js';
import { writeHookFile } from '../../install/methods/hook-file.js';
import { EVENTS } from '../../install/scripts.js';
import { writeInstallation } from '../../store/installation.js';

export async function install(): Promise<void> {
  const repository = await requireRepository(process.cwd());
  const { directory } = await readHookSettings(repository);
  for (const event of EVENTS) writeHookFile(directory, event);
  writeInstallation(stateDirectory(repository), { version: 1, accepted: {}, paths: {} });
  console.log(`Installed the hooks in ${directory}.`);
}
