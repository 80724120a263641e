import { closeSync, openSync, readSync } from 'node:fs';
import { execa } from 'execa';
import which from 'which';
import { UserError } from '../model/errors.js';

const SHIM_MARKER = 'adversarial-review gh shim';
const EXIT_NEEDS_LOGIN = 4;

export class GhError extends Error {
  override name = 'GhError';
  constructor(
    message: string,
    readonly kind: 'login' | 'too-large' | 'other',
  ) {
    super(message);
  }
}

function isShim(path: string): boolean {
  const start = Buffer.alloc(200);
  try {
    const file = openSync(path, 'r');
    readSync(file, start);
    closeSync(file);
  } catch {
    // A program may be executable without being readable; the shim never is.
  }
  return start.includes(SHIM_MARKER);
}

/** The real gh: the one that the shim names, else the first on PATH that is not the shim. */
export function findGh(): string | null {
  const candidates = [process.env.ADVERSARIAL_REVIEW_GH, 'gh'].flatMap(
    (name) => (name && which.sync(name, { all: true, nothrow: true })) || [],
  );
  return candidates.find((path) => !isShim(path)) ?? null;
}

export function requireGh(): string {
  const gh = findGh();
  if (gh) return gh;
  throw new UserError('The GitHub CLI (gh) is not on PATH. Install it from https://cli.github.com.');
}

export interface Question {
  cwd: string;
  seconds: number;
  maxBytes?: number;
}

/** What gh prints for a read-only call. It sees no terminal, so it neither prompts nor pushes. */
export async function askGh(args: string[], { cwd, seconds, maxBytes }: Question): Promise<string> {
  const child = execa(requireGh(), args, {
    cwd,
    env: {
      GH_FORCE_TTY: undefined,
      CLICOLOR_FORCE: undefined,
      GH_DEBUG: 'false',
      GH_PROMPT_DISABLED: '1',
      GH_NO_UPDATE_NOTIFIER: '1',
      ADVERSARIAL_REVIEW_IN_GH: '1',
    },
    stdin: 'ignore',
    encoding: 'buffer',
    stripFinalNewline: false,
    reject: false,
    maxBuffer: { stdout: maxBytes },
  });
  let timedOut = false;
  // execa's own timeout goes on waiting while a child of gh holds the pipes.
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill('SIGKILL');
    child.stdout.destroy();
    child.stderr.destroy();
  }, seconds * 1000);
  const result = await child;
  clearTimeout(timer);

  if (timedOut) throw new GhError(`gh did not answer within ${seconds} s`, 'other');
  if (result.isMaxBuffer) throw new GhError('gh printed too much', 'too-large');
  const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  if (!result.failed) return decode(result.stdout);
  const said = decode(result.stderr).trim() || `gh exited with ${result.exitCode ?? result.signal}`;
  if (result.exitCode === EXIT_NEEDS_LOGIN || /HTTP 401/.test(said)) throw new GhError(said, 'login');
  throw new GhError(said, /HTTP 406|too_large/.test(said) ? 'too-large' : 'other');
}
