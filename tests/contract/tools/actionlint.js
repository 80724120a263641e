import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';

/** `CONTRACT_ACTIONLINT` and `CONTRACT_SHELLCHECK`: from PATH, or else from conda-forge. */
export async function install(cacheDirectory) {
  const prefix = join(cacheDirectory, 'actionlint');
  const locate = async (name) => {
    const installed = join(prefix, 'bin', name);
    const found = await which(name, { nothrow: true });
    if (found || existsSync(installed)) return found ?? installed;
    if (!(await which('micromamba', { nothrow: true }))) {
      throw new Error(`The contract tests need ${name} on PATH, or micromamba to install it.`);
    }
    await execa(
      'micromamba',
      ['create', '-y', '-p', prefix, '-c', 'conda-forge', 'actionlint', 'shellcheck'],
      { stdio: ['ignore', 2, 2] },
    );
    return installed;
  };
  return { CONTRACT_ACTIONLINT: await locate('actionlint'), CONTRACT_SHELLCHECK: await locate('shellcheck') };
}
