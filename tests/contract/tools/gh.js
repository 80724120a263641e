import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

const VERSION = '2.102.0';

/** Installs a pinned gh from conda-forge. Set `CONTRACT_GH` to test another build instead. */
export async function install(cacheDirectory) {
  if (process.env.CONTRACT_GH) return { CONTRACT_GH: process.env.CONTRACT_GH };
  const prefix = join(cacheDirectory, `gh-${VERSION}`);
  const gh = join(prefix, 'bin/gh');
  if (!existsSync(gh)) {
    await execa('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `gh=${VERSION}`]);
  }
  return { CONTRACT_GH: gh };
}
