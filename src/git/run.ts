import { execa } from 'execa';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Exit codes that are an answer, not a failure. */
  allow?: number[];
  timeoutMs?: number;
}

/** Runs git in one fixed place. */
export interface Git {
  /** The output as text, without its final newline. */
  (args: string[], options?: GitOptions): Promise<string>;
  bytes(args: string[], options?: GitOptions): Promise<Buffer>;
  stream(args: string[], options?: GitOptions): AsyncGenerator<Buffer>;
}

/** The environment without `GIT_*`: inside a hook those point every child at the user's repository. */
export function withoutGitVariables(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('GIT_')));
}

export function gitIn(cwd: string, env: NodeJS.ProcessEnv, leading: string[] = []): Git {
  function start(args: string[], options: GitOptions, buffer: boolean) {
    return execa('git', [...leading, ...args], {
      cwd,
      env: { ...env, ...options.env, GIT_NO_REPLACE_OBJECTS: '1', GIT_OPTIONAL_LOCKS: '0' },
      extendEnv: false,
      encoding: 'buffer',
      buffer: { stdout: buffer, stderr: true },
      stripFinalNewline: false,
      reject: false,
      timeout: options.timeoutMs,
      maxBuffer: 1 << 29,
      ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
    });
  }

  async function finish(child: ReturnType<typeof start>, args: string[], options: GitOptions) {
    const result = await child;
    if (result.isMaxBuffer || (result.exitCode !== 0 && !options.allow?.includes(result.exitCode ?? -1))) {
      const detail = new TextDecoder().decode(result.stderr).trim() || result.shortMessage;
      throw new Error(`git ${args.find((arg) => /^[a-z-]+$/.test(arg) && arg[0] !== '-')} failed: ${detail}`);
    }
    return result.stdout ?? new Uint8Array();
  }

  async function bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const output = await finish(start(args, options, true), args, options);
    return Buffer.from(output.buffer, output.byteOffset, output.byteLength);
  }

  async function* stream(args: string[], options: GitOptions = {}): AsyncGenerator<Buffer> {
    const child = start(args, options, false);
    yield* child.stdout;
    await finish(child, args, options);
  }

  const text = async (args: string[], options?: GitOptions) =>
    (await bytes(args, options)).toString().replace(/\n$/, '');
  return Object.assign(text, { bytes, stream });
}

export function splitOutput(output: string, separator = '\n'): string[] {
  return output.split(separator).filter(Boolean);
}
