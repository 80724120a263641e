import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../helpers/sandbox.js';

/** Runs our command in a tmux server of its own, which then prints "exit CODE". */
export const cliInTerminal = (box, args) => inTerminal(box, ['node', CLI, ...args]);

export async function inTerminal(box, command) {
  const program = join(process.env.CONTRACT_HOOK_BIN, 'tmux');
  const tmux = (...words) => box.exec(program, ['-S', join(box.root, 'tmux'), ...words]);
  onTestFinished(() => tmux('kill-server'));
  const script = 'trap : INT; "$@"; echo "exit $?"; exec cat';
  await tmux('new-session', '-d', '-x', '120', '-y', '60', 'sh', '-c', script, 'sh', ...command);
  const screen = async () => (await tmux('capture-pane', '-p', '-J')).stdout;

  /** Waits for the screen to match, then types. */
  return async (pattern, ...keys) => {
    await expect.poll(screen, { timeout: 30_000 }).toMatch(pattern);
    for (const key of keys) await tmux('send-keys', key);
  };
}
