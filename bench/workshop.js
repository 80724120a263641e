// A scratch user with a repository, a remote, three stand-in seats and the hook installed.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { peerPath } from './inputs.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const BUG = 'if (user.role = ADMIN) grant(user);';

export function workshop(edits, { seconds, settings = {} }) {
  const root = mkdtempSync(join(tmpdir(), 'review-bench-'));
  process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const [cwd, prompts, nodes] = ['repo', 'prompts', 'nodes'].map((name) => join(root, name));
  const env = {
    HOME: root,
    PATH: `${root}/bin:${dirname(process.execPath)}:/usr/bin:/bin`,
    GIT_CONFIG_NOSYSTEM: '1',
    BENCH_PROMPTS: prompts,
    BENCH_SECONDS: String(seconds),
    BENCH_BUG: BUG,
  };
  function write(path, text, mode) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
  }
  const git = (...args) =>
    execFileSync('git', args, { cwd, env, stdio: 'pipe', encoding: 'utf8', maxBuffer: 1 << 30 });
  const cli = (...args) => [process.execPath, here('../dist/cli.js'), ...args];

  function takeFiles(directory) {
    const texts = readdirSync(directory).map((name) => readFileSync(join(directory, name), 'utf8'));
    rmSync(directory, { recursive: true });
    mkdirSync(directory);
    return texts;
  }

  /** Runs a command, and returns how long it held its caller and what was sent since the last one. */
  function measure([file, ...args], { watchNode = false } = {}) {
    const watched = watchNode ? { NODE_OPTIONS: `--require "${join(root, 'peak.cjs')}"` } : {};
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(file, args, {
      cwd,
      env: { ...env, ...watched },
      encoding: 'utf8',
      maxBuffer: 1 << 30,
    });
    const ms = performance.now() - started;
    if (status !== 0) throw new Error(`${file} ${args.join(' ')} failed:\n${stderr}`);
    const sent = takeFiles(prompts);
    return {
      ms,
      stdout,
      stderr,
      sent,
      calls: sent.length,
      bytes: sent.reduce((sum, text) => sum + Buffer.byteLength(text), 0),
    };
  }

  function commit(files, side = 'after', ...flags) {
    for (const file of files) if (file[side]) write(join(cwd, file.path), file[side]);
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', 'Update the rules', ...flags);
  }

  for (const directory of [cwd, prompts, nodes]) mkdirSync(directory);
  const commands = Object.fromEntries(
    ['one', 'two', 'three'].map((name) => [name, `"${here('reviewer.sh')}"`]),
  );
  const configuration = { reviewers: Object.keys(commands), commands, ...settings };
  write(
    join(root, '.config/adversarial-review/adversarial-review.md'),
    `adversarial_review: ${JSON.stringify(configuration)}`,
  );
  write(join(root, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n');
  write(join(root, 'bin/gh'), '#!/bin/sh\n', 0o755);
  write(
    join(root, 'peak.cjs'),
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(nodes)} + '/' + process.pid, '' + process.resourceUsage().maxRSS));`,
  );
  git('init', '-q', '-b', 'main');
  git('init', '-q', '--bare', '../remote.git');
  git('remote', 'add', 'origin', join(root, 'remote.git'));
  commit(edits, 'before');
  git('gc', '-q');
  git('push', '-q', '-u', 'origin', 'main');
  git('switch', '-q', '-c', 'work');
  measure(cli('setup', 'install', '--no-gh'));

  return {
    cwd,
    git,
    cli,
    commit,
    measure,
    push: (args = ['-f', 'origin', 'work'], options) => measure(['git', 'push', ...args], options),
    peer: (base = 'HEAD~1') =>
      measure([
        process.execPath,
        peerPath(),
        'review',
        '--agent',
        `"${here('reviewer.sh')}"`,
        '--diff',
        base,
      ]),
    report: () =>
      JSON.parse(
        execFileSync(process.execPath, cli('show', '--wait').slice(1), {
          cwd,
          env,
          stdio: 'pipe',
          maxBuffer: 1 << 30,
        }),
      ),
    /** The peak memory, in MB, of each Node process that has ended under `watchNode`. */
    nodePeaks: () => takeFiles(nodes).map((kilobytes) => kilobytes / 1024),
  };
}
