import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { commitAndPush, everyByte, recordingPackage } from './installed.js';

const HOOK = '.githooks/pre-push';

async function withTrackedHook(text = '#!/bin/bash\nset -eu\nexec cat >../seen\n') {
  const box = await sandbox();
  box.write({ [HOOK]: text });
  chmodSync(join(box.repo, HOOK), 0o755);
  await box.commit({ [HOOK]: text });
  await box.git('config', 'core.hooksPath', '.githooks');
  return { box, tool: recordingPackage(box) };
}

test('a tracked hook changes only with consent, names no machine, and still gets its stdin', async () => {
  const { box, tool } = await withTrackedHook(
    Buffer.from('#!/bin/bash\nset -eu # \xe9\nexec cat >../seen', 'latin1'),
  );
  const before = everyByte(box.repo, box.home);
  expect(await tool.setup(['install'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/NOT installed.*setup install --yes/),
  });
  expect(await box.git('status', '--porcelain')).toBe('');

  await tool.setup(['install', '--yes']);
  expect(box.read(HOOK)).not.toMatch(new RegExp(`${box.root}|${process.execPath}`));
  await box.push();
  const [{ input, env }] = tool.calls();
  expect(box.read('../seen')).toBe(input);
  expect(env.ADVERSARIAL_REVIEW_HOOK_FOLLOWED).toBe('1');
  expect((await box.push(['origin', 'main:a'], { env: { RECORDER_EXIT: '70' } })).exitCode).toBe(0);
  expect((await box.push(['origin', 'main:b'], { env: { RECORDER_EXIT: '75' } })).exitCode).toBe(1);
  await tool.setup(['uninstall']);
  expect(everyByte(box.repo, box.home)).toEqual(before);
});

test('a committed line is silent for a teammate, serves them after setup, and outlasts an uninstall', async () => {
  const { box, tool } = await withTrackedHook();
  await tool.setup(['install', '--yes']);
  await box.git('commit', '-am', 'Share the line');
  const cwd = join(box.root, 'teammate');
  await box.git('clone', '-q', '-c', 'core.hooksPath=.githooks', box.repo, cwd);
  expect(await box.push(['-q', box.remote, 'HEAD:refs/heads/a'], { cwd })).toMatchObject({
    exitCode: 0,
    all: '',
  });
  expect((await tool.setup(['install'], { cwd })).exitCode).toBe(0);
  await box.push([box.remote, 'HEAD:refs/heads/b'], { cwd });
  expect(tool.calls()).toHaveLength(1);

  await tool.setup(['uninstall', '--yes'], { cwd });
  expect(box.read(join(cwd, HOOK))).toContain('adversarial-review');
  expect((await tool.setup(['uninstall'])).stdout).toContain('Left the committed line');
  expect(await box.git('status', '--porcelain')).toBe('');
  await tool.setup(['uninstall', '--yes']);
  expect(box.read(HOOK)).not.toContain('adversarial-review');
});

test('uninstalling keeps what was added to the hook meanwhile', async () => {
  const { box, tool } = await withTrackedHook();
  box.write({ [HOOK]: null });
  await tool.setup(['install', '--yes']);
  box.write({ [HOOK]: `${box.read(HOOK)}make test\n` });
  await tool.setup(['uninstall']);
  expect(box.read(HOOK)).toBe('#!/bin/sh\nmake test\n');
});

test('a hook in another language is left alone, and the line to add is printed', async () => {
  const { box, tool } = await withTrackedHook('#!/usr/bin/env node\n');
  const result = await tool.setup(['install', '--yes']);
  expect(result).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/not a shell script[^]*pre-push.include/),
  });
  expect(await box.git('status', '--porcelain')).toBe('');
});

test('.git/hooks as a link into the checkout counts as shared', async () => {
  const { box, tool } = await withTrackedHook();
  await box.git('config', '--unset', 'core.hooksPath');
  rmSync(join(box.repo, '.git/hooks'), { recursive: true });
  symlinkSync('../.githooks', join(box.repo, '.git/hooks'));
  expect((await tool.setup(['install'])).exitCode).toBe(1);
  expect(await box.git('status', '--porcelain')).toBe('');
});

test('a global hooks directory needs its own flag, and the line goes with the last repository', async () => {
  const box = await sandbox();
  const tool = recordingPackage(box);
  const [hooks, cwd] = [join(box.home, 'hooks'), join(box.root, 'other')];
  mkdirSync(hooks);
  await box.git('config', '--global', 'core.hooksPath', '~/hooks');
  await box.git('clone', '-q', box.remote, cwd);
  expect((await tool.setup(['install', '--yes'])).stdout).toContain('--global-hooks');
  expect(existsSync(join(hooks, 'pre-push'))).toBe(false);

  await tool.setup(['install', '--global-hooks']);
  expect((await box.push(['-q', 'origin', 'main:a'], { cwd })).all).toBe('');
  await commitAndPush(box);
  expect(tool.calls()).toHaveLength(1);
  await tool.setup(['install'], { cwd });
  await tool.setup(['uninstall']);
  await box.push(['origin', 'main:b'], { cwd });
  expect(tool.calls()).toHaveLength(2);
  await tool.setup(['uninstall'], { cwd });
  expect(everyByte(hooks)).toEqual({});
});

test.each(['/dev/null', ''])('core.hooksPath=%j is reported as turning hooks off', async (value) => {
  const box = await sandbox();
  await box.git('config', 'core.hooksPath', value);
  const result = await box.cli(['setup', 'install', '--yes']);
  expect(result).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('--local --unset core.hooksPath'),
  });
});
