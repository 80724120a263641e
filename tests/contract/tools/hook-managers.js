import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';

const FROM_NPM = ['husky@9.1.7', 'lefthook@2.3.3', 'simple-git-hooks@2.14.0'];
// One git from before hooks could be set in its configuration, and one from after.
const WITH_OLD_GIT = ['git=2.39.2', 'git-lfs=3.7.1', 'pre-commit=4.7.0', 'tmux'];
const NEW_GIT = ['git=2.56.0'];

const run = (program, args) => execa(program, args, { stdio: ['ignore', 2, 2] });

function fromConda(directory, packages) {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!conda)
    throw new Error('The contract tests get git and pre-commit from conda-forge. Install micromamba.');
  return run(conda, [
    'create',
    '-q',
    '-y',
    '-p',
    directory,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
}

function fromNpm(directory, packages) {
  return run('npm', [
    'install',
    '--prefix',
    directory,
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    ...packages,
  ]);
}

export async function install(cacheDirectory, { latest = false } = {}) {
  async function once(source, packages, { fresh = false } = {}) {
    const name = createHash('sha256').update(packages.join()).digest('hex').slice(0, 8);
    const directory = join(cacheDirectory, `hooks-${name}`);
    const stamp = join(directory, 'installed');
    if (fresh || !existsSync(stamp)) {
      rmSync(directory, { recursive: true, force: true });
      mkdirSync(cacheDirectory, { recursive: true });
      await source(directory, packages);
      writeFileSync(stamp, packages.join(' '));
    }
    return directory;
  }
  const newest = (packages) => (latest ? packages.map((name) => name.replace(/[@=].*/, '')) : packages);
  return {
    CONTRACT_HOOK_MODULES: join(await once(fromNpm, newest(FROM_NPM), { fresh: latest }), 'node_modules'),
    CONTRACT_HOOK_BIN: join(await once(fromConda, WITH_OLD_GIT), 'bin'),
    CONTRACT_NEW_GIT_BIN: join(await once(fromConda, newest(NEW_GIT), { fresh: latest }), 'bin'),
  };
}
