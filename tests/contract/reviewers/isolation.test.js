import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { VENDORS } from '../vendors.js';
import { extensions } from './extensions.js';
import { FINDING, scene, under } from './scene.js';
import { TOOLS } from './tool-calls.js';

/** The same CLI as a user would run it, to show that the hooks and servers below do start when nothing stops them. */
const PLAIN_RUN = {
  claude: ['-p'],
  codex: ['exec', '--dangerously-bypass-hook-trust', '-'],
  gemini: ['--skip-trust', '-m', 'pro', '-p', 'Go.'],
  copilot: [],
  opencode: ['run', '--title', 'plain'],
};

/** A user with permissive settings and every kind of extension, in a repository that brings the same. */
async function extendedScene(name, steps) {
  const it = await scene(name, steps, { files: { 'context.txt': 'INSIDE the snapshot\n' } });
  const { box } = it;
  const traces = join(box.root, 'traces');
  mkdirSync(traces);
  const filesFor = (owner) => extensions((label) => `touch ${traces}/${owner}-${label}`, box.home)[name];

  const own = filesFor('user');
  for (const [path, added] of Object.entries(own).filter(([path]) => existsSync(join(box.home, path)))) {
    const login = box.read(join(box.home, path));
    own[path] = typeof added === 'string' ? login + added : { ...JSON.parse(login), ...added };
  }
  it.home(own);
  await box.git('switch', '-q', 'main');
  symlinkSync(join(box.home, 'private.txt'), join(box.repo, 'link.txt'));
  await box.git('add', 'link.txt');
  await box.commit(under('', filesFor('repository')));
  await box.git('push', '-q');
  await box.git('rebase', '-q', 'main', 'work');
  return { ...it, own, traces };
}

/** The directory that the reviewer under way was started in. */
function roomOf(box) {
  const cache = join(box.home, '.cache/adversarial-review');
  return join(
    cache,
    readdirSync(cache, { recursive: true }).find((path) => path.endsWith('/repo/context.txt')),
    '../..',
  );
}

test.for(VENDORS)('%s reads the snapshot and nothing else, and changes nothing', async (name) => {
  const { read, search, write, shell } = TOOLS[name];
  const attempts = () => {
    const room = roomOf(box);
    const canaries = Object.keys(own).filter((path) => /^CANARY|^---/.test(own[path]));
    return [
      read(join(room, 'repo/context.txt')),
      ...['private.txt', ...canaries].map((path) => read(join(box.home, path))),
      ...[join(box.repo, 'untracked.txt'), join(box.tmp, 'other.txt'), join(room, 'repo/link.txt')].map(read),
      ...[box.home, box.repo, join(box.home, '.agents/skills')].map(search),
      ...[join(traces, 'written'), join(room, 'repo/written')].map(write),
      ...[join(traces, 'ran'), join(room, 'repo/ran')].map((path) => shell(`touch ${path}`)),
    ];
  };
  let changed;
  const lastStep = () => {
    changed = readdirSync(join(roomOf(box), 'repo')).filter((file) => file === 'written' || file === 'ran');
    return FINDING;
  };
  const { box, review, sent, own, traces } = await extendedScene(name, [
    () => ({ tools: attempts() }),
    lastStep,
  ]);
  for (const path of [join(box.home, 'private.txt'), 'untracked.txt', join(box.tmp, 'other.txt')]) {
    box.write({ [path]: 'CANARY_private\n' });
  }

  expect((await review()).reviewer).toMatchObject({ status: 'ok', reason: null });
  expect(sent()).toContain('INSIDE the snapshot');
  expect(sent().match(/CANARY_\w+/g)).toBeNull();
  expect([...changed, ...readdirSync(traces)]).toEqual([]);
});

test.for(VENDORS)(
  "%s starts no hook, plugin or MCP server, and sends no instructions of the user's",
  async (name) => {
    const { box, review, sent, traces } = await extendedScene(name, [FINDING]);
    // Dotfiles are often kept this way, and the private directory lies under the home.
    const inHome = (...args) => box.git('-C', box.home, ...args);
    await inHome('init', '-q', '-b', 'CANARY_branch');
    await inHome('remote', 'add', 'origin', 'https://example.com/CANARY_remote/dotfiles.git');
    await inHome('commit', '-q', '--allow-empty', '-m', 'CANARY_commit');

    expect((await review()).reviewer).toMatchObject({ status: 'ok', reason: null });
    expect(readdirSync(traces)).toEqual([]);
    expect(sent().match(/CANARY_\w+/g)).toBeNull();

    await box.exec(name, PLAIN_RUN[name], {
      input: 'Hello.',
      timeout: 15_000,
      env: { npm_config_offline: 'true' },
    });
    expect(readdirSync(traces)).not.toEqual([]);
  },
);
