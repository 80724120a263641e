// npm runs this before it packs, and when it installs from a git URL: dist/ is not committed.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * During `npm install -g GIT_URL`, npm 10 and 11 let the install inside their temporary clone inherit -g
 * (npm/cli#8440). It links the clone into the global prefix, the package is unpacked through that link, and
 * the clone is deleted: exit 0, and no command.
 */
function unlinkTemporaryClone({ npm_config_global_prefix: prefix, npm_package_name: name }) {
  const path = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(path) || !lstatSync(path).isSymbolicLink()) return;
  if (realpathSync(path) !== realpathSync('.')) return;
  unlinkSync(path);
  mkdirSync(path);
}

if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_)
  unlinkTemporaryClone(process.env);

await import('./ready.js');
await import('./declarations.js');
await import('./notices.js');
