import { cpSync, existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { sandbox } from '../helpers/sandbox.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const NAME = 'git-adversarial-review';

const REACHES_REGISTRY =
  /^(npm_config_(registry|userconfig|cache|cafile)|(https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

const npmEnvironment = {
  npm_config_userconfig: join(homedir(), '.npmrc'),
  npm_config_prefer_offline: 'true',
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => REACHES_REGISTRY.test(name))),
};

/**
 * A sandbox with npm, and in `checkout` what a fresh clone of this working tree would hold.
 * `npmVersion` replaces the machine's own npm.
 */
export async function withCheckout(npmVersion) {
  const box = await sandbox();
  const checkout = join(box.root, 'checkout');
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(checkout, file));
  await box.git('init', '-q', checkout);
  await box.git('-C', checkout, 'add', '--all');
  await box.git('-C', checkout, 'commit', '-qm', 'Start');

  const command = join(box.bin, 'npm');
  const npm = (args, cwd = box.repo) => box.exec(command, args, { cwd, env: npmEnvironment, reject: true });
  symlinkSync(realpathSync(await which('npm')), command);
  if (npmVersion) {
    const prefix = join(box.root, 'npm');
    await npm(['install', '--prefix', prefix, `npm@${npmVersion}`]);
    rmSync(command);
    symlinkSync(join(prefix, 'node_modules/npm/bin/npm-cli.js'), command);
  }
  return Object.assign(box, { checkout, npm, removeCheckout: () => rmSync(checkout, { recursive: true }) });
}
