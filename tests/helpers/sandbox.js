import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/**
 * A scratch home, a repository on `main` with one commit, and a bare `origin` that has it.
 * Children see only `box.env`, whose PATH starts with `box.bin`. All of it is removed when the test ends.
 */
export async function sandbox({ parent = tmpdir(), initArgs = [], files = { 'README.md': '# App\n' } } = {}) {
  const root = realpathSync(mkdtempSync(join(parent, 'review-test-')));
  // A detached worker may still be writing there.
  onTestFinished(() => vi.waitFor(() => rmSync(root, { recursive: true, force: true }), { timeout: 10_000 }));
  const [home, bin, tmp, repo, remote] = ['home', 'bin', 'tmp', 'repo', 'remote.git'].map((name) =>
    join(root, name),
  );
  for (const directory of [home, bin, tmp, repo]) mkdirSync(directory);
  const env = {
    HOME: home,
    TMPDIR: tmp,
    PATH: `${bin}:/usr/bin:/bin`,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
  };

  const box = {
    root,
    home,
    bin,
    tmp,
    repo,
    remote,
    env,

    /** Runs anything, in the repository unless `cwd` says otherwise. Never rejects. */
    exec: (file, args = [], { env: extra, ...options } = {}) =>
      execa(file, args, {
        cwd: repo,
        env: { ...env, ...extra },
        extendEnv: false,
        reject: false,
        detached: true,
        all: true,
        ...('input' in options ? {} : { stdin: 'ignore' }),
        ...options,
      }),
    cli: (args, options) => box.exec(process.execPath, [CLI, ...args], options),
    push: (args = ['origin', 'HEAD'], options) => box.exec('git', ['push', ...args], options),
    git: async (...args) => (await box.exec('git', args, { reject: true })).stdout,

    /** Paths are relative to the repository, or absolute. Null removes a file. */
    write(contents) {
      for (const [name, content] of Object.entries(contents)) {
        const path = name.startsWith('/') ? name : join(repo, name);
        mkdirSync(dirname(path), { recursive: true });
        if (content === null) rmSync(path);
        else writeFileSync(path, content);
      }
    },
    read: (name) => readFileSync(name.startsWith('/') ? name : join(repo, name), 'utf8'),
    script(path, body) {
      box.write({ [path]: `#!/bin/sh\n${body}\n` });
      chmodSync(path, 0o755);
    },
    async commit(contents, message = 'Change') {
      box.write(contents);
      await box.git('--literal-pathspecs', 'add', '-A', '--', ...Object.keys(contents));
      await box.git('commit', '-q', '--allow-empty', '-m', message);
      return box.git('rev-parse', 'HEAD');
    },
    /** Writes the user-level configuration file. */
    configure: (settings) =>
      box.write({ [join(home, '.config/adversarial-review/adversarial-review.md')]: configText(settings) }),
  };

  box.write({ [join(home, '.gitconfig')]: '[user]\nname = Test\nemail = test@example.com\n' });
  box.script(join(bin, 'node'), `exec "${process.execPath}" "$@"`);
  await box.git('init', '-q', '-b', 'main', ...initArgs);
  await box.git('init', '-q', '--bare', '-b', 'main', ...initArgs, remote);
  await box.git('remote', 'add', 'origin', remote);
  await box.commit(files, 'Start');
  await box.git('push', '-q', '-u', 'origin', 'main');
  return box;
}

export function configText(settings) {
  return `\`\`\`yaml\nadversarial_review: ${JSON.stringify(settings)}\n\`\`\`\n`;
}
