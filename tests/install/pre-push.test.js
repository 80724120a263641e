import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { commitAndPush, everyByte, recordingPackage } from './installed.js';

async function installed(prepare) {
  const box = await sandbox();
  const hook = join(box.repo, '.git/hooks/pre-push');
  await prepare?.(box, hook);
  const tool = recordingPackage(box);
  const before = everyByte(box.repo, box.home);
  expect((await tool.setup(['install'])).exitCode).toBe(0);
  return { box, tool, hook, before };
}

describe('the installed hook', () => {
  test('hands the CLI its arguments and ref lines, and keeps stdout for git', async () => {
    const { box, tool } = await installed();
    const old = await box.git('rev-parse', 'HEAD');
    const tip = await box.commit({ 'a.txt': 'a\n' });
    const push = await box.push(['--porcelain', 'origin', 'main', 'main:refs/heads/other']);
    expect(push.stderr).toContain('reviewed');
    expect(push.stdout).not.toContain('reviewed');
    const [{ args, input, env }] = tool.calls();
    expect(args).toEqual(['hook', 'pre-push', 'origin', box.remote]);
    expect(input).toBe(
      `refs/heads/main ${tip} refs/heads/main ${old}\nrefs/heads/main ${tip} refs/heads/other ${'0'.repeat(40)}\n`,
    );
    expect(Object.keys(env).filter((name) => name.startsWith('ADVERSARIAL'))).toEqual([]);
  });

  test('starts no Node for nothing, for deletes, or without the record', async () => {
    const { box, tool } = await installed((box) => box.git('push', 'origin', 'main:a', 'main:b'));
    await box.push();
    await box.push(['origin', ':a']);
    expect(tool.calls()).toEqual([]);
    await box.push(['origin', ':b', 'main:c']);
    expect(tool.calls()).toHaveLength(1);
    rmSync(join(box.repo, '.git/adversarial-review'), { recursive: true });
    expect((await commitAndPush(box)).all).not.toContain('review:');
    expect(tool.calls()).toHaveLength(1);
  });

  test('lets only exit 75 stop the push', async () => {
    const { box } = await installed();
    for (const env of [{ RECORDER_EXIT: '1' }, { RECORDER_EXIT: '70' }, { RECORDER_SIGNAL: 'SIGKILL' }])
      expect((await commitAndPush(box, { env })).exitCode).toBe(0);
    expect((await commitAndPush(box, { env: { RECORDER_EXIT: '75' } })).exitCode).toBe(1);
  });

  test('works with nothing on PATH, and survives the loss of Node and of the package', async () => {
    const { box, tool, hook } = await installed();
    const run = (PATH) => box.exec(hook, ['origin', 'url'], { env: { PATH }, input: 'a 1 refs/heads/a 0\n' });
    expect(await run('/nowhere')).toMatchObject({ exitCode: 0, stderr: 'reviewed' });
    box.write({ [hook]: box.read(hook).replace(process.execPath, '/gone/node') });
    expect(await run(box.bin)).toMatchObject({ exitCode: 0, stderr: 'reviewed' });
    expect(await run('/nowhere')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('Node is gone'),
    });
    rmSync(tool.root, { recursive: true });
    expect(await commitAndPush(box)).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('is gone'),
    });
  });

  test('serves a linked worktree, and a repository that has moved', async () => {
    const { box, tool } = await installed();
    const [linked, moved] = [join(box.root, 'linked'), join(box.root, `mo ved's`)];
    await box.git('worktree', 'add', '-b', 'side', linked);
    await box.push(['origin', 'side'], { cwd: linked });
    renameSync(box.repo, moved);
    await box.push(['origin', 'main:new'], { cwd: moved });
    expect(tool.calls()).toHaveLength(2);
  });

  test('ignores the empty core.hooksPath that an agent injects', async () => {
    const box = await sandbox();
    const env = {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'core.hooksPath',
      GIT_CONFIG_VALUE_0: '',
      EDITOR: 'vi',
    };
    expect(await box.cli(['setup', 'install'], { env })).toMatchObject({ exitCode: 0, stderr: '' });
    expect(existsSync(join(box.repo, '.git/hooks/pre-push'))).toBe(true);
    expect(await box.git('status', '--porcelain')).toBe('');
  });
});

describe('a hook that was there', () => {
  test('runs first with the same arguments and stdin, and keeps its exit code', async () => {
    const { box, tool, hook } = await installed((box, hook) =>
      box.script(hook, 'echo "$1 $2" >../seen; cat >>../seen; exit ${THEIRS:-0}'),
    );
    await commitAndPush(box);
    const [{ input, env }] = tool.calls();
    expect(box.read('../seen')).toBe(`origin ${box.remote}\n${input}`);
    expect(env.ADVERSARIAL_REVIEW_HOOK_STARTED).toMatch(/^\d{10}$/);
    expect((await box.exec(hook, [], { input, env: { THEIRS: '9' } })).exitCode).toBe(9);
    expect(tool.calls()).toHaveLength(1);
    await box.push();
    expect(box.read('../seen')).toBe(`origin ${box.remote}\n`);
  });

  test('still finds its own name, its neighbours and the checkout', async () => {
    const { box, before, tool } = await installed((box, hook) => {
      box.script(
        join(hook, '../dispatch'),
        'for part in "$0".d/* "$0".later; do "$part"; done; cat "$(dirname "$0")/../../README.md"',
      );
      box.script(`${hook}.d/one`, 'echo first part');
      symlinkSync('dispatch', hook);
    });
    box.script(join(box.repo, '.git/hooks/pre-push.later'), 'echo later part');
    expect((await box.push(['origin', 'main:x'])).all).toMatch(/first part\nlater part\n# App/);
    box.write({ '.git/hooks/pre-push.later': null });
    await tool.setup(['uninstall']);
    expect(everyByte(box.repo, box.home)).toEqual(before);
  });

  test('stays off if it was not executable', async () => {
    const { box } = await installed((box, hook) => {
      box.script(hook, 'exit 1');
      chmodSync(hook, 0o644);
    });
    expect((await commitAndPush(box)).exitCode).toBe(0);
  });

  test('is not lost when something overwrites ours', async () => {
    const { box, tool, hook } = await installed((box, hook) => box.script(hook, 'echo older'));
    box.script(hook, 'echo newer');
    expect((await tool.setup(['verify'])).stdout).toMatch(/problem.*displaced.*setup install/);
    await tool.setup(['install']);
    expect((await commitAndPush(box)).all).toMatch(/newer[^]*reviewed/);
    await tool.setup(['uninstall']);
    expect(box.read(hook)).toContain('newer');
    expect(box.read(`${hook}.before-adversarial-review.1`)).toContain('older');
  });
});

test('lines added to the end of our hook run with its stdin, and are never lost', async () => {
  const { box, tool, hook } = await installed();
  box.write({ [hook]: `${box.read(hook)}cat >../seen\n` });
  await tool.setup(['install']);
  await commitAndPush(box);
  expect(box.read('../seen')).toBe(tool.calls()[0].input);
  await tool.setup(['uninstall']);
  expect(box.read(hook)).toBe('#!/bin/sh\ncat >../seen\n');
});

test('installing twice changes nothing, and uninstalling restores every byte but keeps history', async () => {
  const { box, tool, before } = await installed((box, hook) => box.script(hook, 'true'));
  const once = everyByte(box.repo, box.home);
  await tool.setup(['install']);
  expect(everyByte(box.repo, box.home)).toEqual(once);
  await tool.setup(['uninstall']);
  expect(everyByte(box.repo, box.home)).toEqual(before);

  await tool.setup(['install']);
  const runs = join(box.repo, '.git/adversarial-review/runs');
  mkdirSync(runs);
  box.write({ 'adversarial-review.md': 'mode: [broken' });
  expect((await tool.setup(['uninstall'])).exitCode).toBe(0);
  expect(existsSync(runs)).toBe(true);
  expect(existsSync(join(runs, '../installation.json'))).toBe(false);
});
