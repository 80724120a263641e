// A tool hook runs outside the sandbox and before the user has approved the command, so it takes little from it.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isInside } from '../../support/files.js';
import { UNKNOWN } from './shell-words.js';

const MAX_TEXT_BYTES = 1 << 20;
const OBEYED =
  /^(GH_REPO=[^\0]*|ADVERSARIAL_REVIEW_(MODE=(off|on-demand|on-pr-create)|SECURITY=(1|true|yes|on)))$/;

/** A file's text if it lies under `cwd` or the temporary directory, else `UNKNOWN`. */
export function readNearby(cwd: string, path: string): string {
  try {
    const real = realpathSync(path);
    const stat = statSync(real);
    const near = [cwd, tmpdir(), '/tmp'].some((directory) => isInside(realpathSync(directory), real));
    return near && stat.isFile() && stat.size <= MAX_TEXT_BYTES ? readFileSync(real, 'utf8') : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}

/** Runs `work` with those of the line's variables that cannot choose a program or a reviewer. */
export async function withHarmlessVariables(
  env: Record<string, string>,
  work: () => Promise<void>,
): Promise<void> {
  const original = process.env;
  process.env = {
    ...original,
    ...Object.fromEntries(Object.entries(env).filter((pair) => OBEYED.test(pair.join('=')))),
  };
  try {
    await work();
  } finally {
    process.env = original;
  }
}
