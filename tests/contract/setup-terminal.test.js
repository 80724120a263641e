import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, configText, sandbox } from '../helpers/sandbox.js';
import { fakeCodex } from '../install/fake-codex.js';

/** Runs `setup` in a tmux server of its own. */
async function inTerminal(box) {
  const program = join(process.env.CONTRACT_HOOK_BIN, 'tmux');
  const tmux = (...args) => box.exec(program, ['-S', join(box.root, 'tmux'), ...args]);
  box.env.SHELL = '/bin/bash';
  box.env.PATH = `${box.bin}:${process.env.CONTRACT_HOOK_BIN}:${box.env.PATH}`;
  onTestFinished(() => tmux('kill-server'));
  await tmux(
    'new-session',
    '-d',
    '-x',
    '100',
    '-y',
    '60',
    'sh',
    '-c',
    'node "$0" setup; echo "exit $?"; exec cat',
    CLI,
  );
  const screen = async () => (await tmux('capture-pane', '-p', '-J')).stdout;
  return {
    screen,
    async answer(question, ...keys) {
      await expect.poll(screen, { timeout: 30_000 }).toMatch(question);
      for (const key of keys) await tmux('send-keys', key);
    },
  };
}

test('the picker and the questions lead to a full installation', async () => {
  const box = await sandbox();
  fakeCodex(box);
  box.script(join(box.bin, 'claude'), 'exit 1');
  box.script(join(box.bin, 'gh'), 'true');
  await box.git('config', 'core.hooksPath', '.githooks');
  const { answer } = await inTerminal(box);
  await answer(/Who should review[^]*claude \(not ready\)/, 'Enter');
  await answer(/self:\s+fallback/, 'Enter');
  await answer(/\.githooks\/pre-push[^]*Yes/, 'Enter');
  await answer(/\.bashrc[^]*Yes/, 'y');
  await answer(/next push will be reviewed\.\nexit 0/);
  expect(box.read('adversarial-review.local.md')).toContain('  reviewers: [codex]\n  self: fallback\n');
  expect(box.read('.githooks/pre-push')).toContain('adversarial-review');
  expect(box.read(join(box.home, '.bashrc'))).toContain('adversarial-review/bin');
});

test('Ctrl-C in the picker writes nothing', async () => {
  const box = await sandbox();
  fakeCodex(box);
  const { answer } = await inTerminal(box);
  await answer(/Who should review/, 'C-c');
  await answer(/exit 130/);
  expect(existsSync(join(box.repo, 'adversarial-review.local.md'))).toBe(false);
  expect(existsSync(join(box.repo, '.git/adversarial-review'))).toBe(false);
});

test("Enter does not accept a project's reviewers", async () => {
  const box = await sandbox({ files: { 'adversarial-review.md': configText({ reviewers: ['codex'] }) } });
  const { answer } = await inTerminal(box);
  await answer(/names codex[^]*Yes/, 'Enter');
  await answer(/will get nothing[^]*exit 0/);
  expect(JSON.parse(box.read('.git/adversarial-review/installation.json')).accepted).toEqual({});
});
