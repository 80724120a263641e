import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { GhCall } from './body-file.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Runs gh in our place: it gets the terminal and our signals, and we end as it ends. */
export async function handOver(gh: string, call: GhCall, env: NodeJS.ProcessEnv): Promise<never> {
  // The findings come before whatever gh prints.
  await new Promise((resolve) => process.stderr.write('', resolve));
  const child = spawn(gh, call.args, {
    env: { ...process.env, ...env },
    stdio: [call.input ? 'pipe' : 'inherit', 'inherit', 'inherit'],
  });
  // gh may refuse its arguments without reading its input.
  child.stdin?.on('error', () => {}).end(call.input);
  for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, () => child.kill(signal));

  const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
  // A shell stops its script only if the command died of the signal. Other exit handlers clean up first.
  if (signal) process.on('exit', () => process.removeAllListeners(signal).kill(process.pid, signal));
  process.exit(signal ? 128 + constants.signals[signal] : code);
}
