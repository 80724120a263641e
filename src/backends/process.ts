import { execa } from 'execa';
import { reviewerEnvironment } from './environment.js';
import { Failed, failure } from './failure.js';
import type { Failure } from './types.js';

export const OUTPUT_LIMIT_MB = 16;
const GRACE_MS = 300;

// Leaves a watchdog in the process group, then becomes the program. Descriptor 3 is a pipe from us, which the
// kernel closes however we end, even by SIGKILL; the watchdog then kills the group.
const SUPERVISED = `(trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-`;

export interface Invocation {
  args: string[];
  /** Changes to the reviewer's environment. Undefined removes a variable. */
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Sees each line of either stream as it comes, and can end a CLI that would go on retrying. */
  watch?: (line: string) => Failure | null;
}

export interface Output {
  stdout: string;
  stderr: string;
  /** Null when a signal ended it. */
  exitCode: number | null;
}

/**
 * Runs a program in a process group of its own, and leaves nothing of that group behind.
 * Rejects when it had to be stopped: by `signal`, by `watch`, or for printing too much.
 */
export async function runProcess(
  file: string,
  { args, env, input = '', watch }: Invocation,
  { cwd, signal }: { cwd: string; signal: AbortSignal },
): Promise<Output> {
  signal.throwIfAborted();
  const child = execa('/bin/sh', ['-c', SUPERVISED, 'sh', file, ...args], {
    cwd,
    env: reviewerEnvironment(env),
    extendEnv: false,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    encoding: 'buffer',
    buffer: false,
    reject: false,
  });
  // A reviewer may exit without reading its prompt.
  child.stdin.on('error', () => {}).end(input);

  let stopped: Error | undefined;
  let timer: NodeJS.Timeout | undefined;
  function stop(reason: Error): void {
    if (stopped) return;
    stopped = reason;
    if (timer) return;
    killGroup(child.pid, 'SIGTERM');
    timer = setTimeout(() => killGroup(child.pid, 'SIGKILL'), GRACE_MS);
  }
  const abort = () => stop(signal.reason as Error);
  signal.addEventListener('abort', abort);
  child.once('exit', () => {
    killGroup(child.pid, 'SIGKILL');
    clearTimeout(timer);
    // A descendant that left the group may hold the pipes for ever. What is already in them is read first.
    timer = setTimeout(() => setImmediate(() => child.stdio.forEach((pipe) => pipe?.destroy())), GRACE_MS);
  });

  const [stdout, stderr] = [collect(child.stdout, watch, stop), collect(child.stderr, watch, stop)];
  const result = await child;
  clearTimeout(timer);
  signal.removeEventListener('abort', abort);
  if (stopped) throw stopped;
  if (child.pid === undefined) throw new Error(`could not be started: ${result.originalMessage}`);
  return { stdout: stdout(), stderr: stderr(), exitCode: result.exitCode ?? null };
}

function collect(stream: NodeJS.ReadableStream, watch: Invocation['watch'], stop: (reason: Error) => void) {
  const decoder = new TextDecoder();
  let [text, unfinished, bytes] = ['', '', 0];
  stream.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > OUTPUT_LIMIT_MB << 20) {
      return stop(new Failed(failure('failed', `printed more than ${OUTPUT_LIMIT_MB} MB, and was stopped`)));
    }
    const piece = decoder.decode(chunk, { stream: true });
    text += piece;
    if (!watch) return;
    const lines = piece.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const seen of lines.map(watch)) if (seen) stop(new Failed(seen));
  });
  return () => text;
}

function killGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // The group is already gone.
  }
}
