import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { temporaryDirectory } from '../support/files.js';
import type { CreateArguments } from './create-arguments.js';

/** How to call gh so that it gets what it would have got without us. */
export interface GhCall {
  args: string[];
  /** Standard input, if we have used it up. */
  input?: Buffer;
}

/** Reads `--body-file`. What can be read only once is kept for gh. `text` is null if it was not read. */
export async function takeBodyFile({
  args,
  values,
}: CreateArguments): Promise<GhCall & { text: string | null }> {
  const path = values.get('body-file');
  // gh needs the terminal as its input to ask where to push.
  if (!path || (path === '-' && isatty(0))) return { args, text: null };
  if (path === '-') {
    const input = await buffer(process.stdin);
    return { args, input, text: input.toString() };
  }
  if (statSync(path).isFile() && !/^\/(dev|proc)\//.test(path))
    return { args, text: readFileSync(path, 'utf8') };

  // A pipe, as from `<(command)`, or a descriptor that gh would not inherit. The last repeat of a flag wins.
  const copy = join(temporaryDirectory(), 'body.md');
  const bytes = readFileSync(path);
  writeFileSync(copy, bytes);
  const end = args.at(-1) === '--' ? args.length - 1 : args.length;
  return { args: args.toSpliced(end, 0, `--body-file=${copy}`), text: bytes.toString() };
}
