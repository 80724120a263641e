import { printable } from '../../support/text.js';
import type { SetupOptions } from './define.js';

export const canAsk = ({ yes }: SetupOptions): boolean =>
  !yes && !!process.stdin.isTTY && !!process.stdout.isTTY;

export function say(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${printable(line)}\n`);
}

type Prompts = typeof import('@clack/prompts');

/** Puts one question. Ctrl-C or Escape ends the command. */
export async function ask<T>(question: (prompts: Prompts) => Promise<T>): Promise<Exclude<T, symbol>> {
  const prompts = await import('@clack/prompts');
  const answer = await question(prompts);
  if (typeof answer !== 'symbol') return answer as Exclude<T, symbol>;
  prompts.cancel('Stopped. Run the command again to finish.');
  return process.exit(130);
}

/** No, when there is nobody to ask. */
export async function confirm(options: SetupOptions, message: string, initialValue = true): Promise<boolean> {
  if (!canAsk(options)) return false;
  const answer = await ask((prompts) => prompts.confirm({ message: printable(message), initialValue }));
  say('');
  return answer;
}
