import { execa } from 'execa';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Exit codes that are an answer, not a failure. */
  allow?: number[];
  maxBytes?: number;
}

/** Runs git in one fixed place. */
export interface Git {
  /** The output as text, without its final newline. */
  (args: string[], options?: GitOptions): Promise<string>;
  bytes(args: string[], options?: GitOptions): Promise<Buffer>;
}

export class GitError extends Error {
  override name = 'GitError';
  constructor(
    message: string,
    readonly tooLarge: boolean,
  ) {
    super(message);
  }
}

/** The environment without `GIT_*`: inside a hook those point every child at the user's repository. */
export function withoutGitVariables(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('GIT_')));
}

export function gitIn(cwd: string, env: NodeJS.ProcessEnv, leading: string[] = []): Git {
  async function bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const result = await execa('git', [...leading, ...args], {
      cwd,
      env: { ...env, ...options.env, GIT_NO_REPLACE_OBJECTS: '1', GIT_OPTIONAL_LOCKS: '0' },
      extendEnv: false,
      encoding: 'buffer',
      stripFinalNewline: false,
      reject: false,
      maxBuffer: options.maxBytes ?? 1 << 30,
      ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
    });
    if (result.isMaxBuffer || (result.exitCode !== 0 && !options.allow?.includes(result.exitCode ?? -1))) {
      const detail =
        Buffer.from(result.stderr ?? [])
          .toString()
          .trim() || result.shortMessage;
      throw new GitError(`git ${args[0]} failed: ${detail}`, result.isMaxBuffer);
    }
    return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.byteLength);
  }
  const text = async (args: string[], options?: GitOptions) =>
    (await bytes(args, options)).toString().replace(/\n$/, '');
  return Object.assign(text, { bytes });
}

export function splitOutput(output: string, separator = '\n'): string[] {
  return output.split(separator).filter(Boolean);
}
