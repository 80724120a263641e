import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { sandbox } from '../../helpers/sandbox.js';
import { startGitHub } from './server.js';

/** A sandbox with the real gh on PATH, whose `origin` is acme/app on a loopback GitHub. */
export async function gitHubSandbox(options) {
  const box = await sandbox(options);
  const root = join(box.root, 'github');
  const github = await startGitHub(root);
  onTestFinished(github.close);
  symlinkSync(process.env.CONTRACT_GH, join(box.bin, 'gh'));
  // For this host gh speaks plain HTTP, so it needs no certificate.
  Object.assign(box.env, {
    GH_HOST: 'github.localhost',
    GH_TOKEN: 'dummy',
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    http_proxy: github.url,
    no_proxy: '127.0.0.1',
  });

  /** Creates a repository on GitHub that holds `main`, and a remote for it. Returns its git directory. */
  async function host(remote, name) {
    const directory = join(root, `${name}.git`);
    await box.git('init', '-q', '--bare', '-b', 'main', directory);
    await box.git('remote', 'add', remote, `http://github.localhost/${name}.git`);
    await box.git('push', '-q', remote, 'main');
    return directory;
  }
  await box.git('remote', 'remove', 'origin');
  return Object.assign(box, { github, host, hosted: await host('origin', 'acme/app') });
}
