import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { runningHarnesses } from '../harness/detect.js';
import { sleep } from '../support/processes.js';
import { isForeground } from './ancestors.js';

/** The terminal, when a person is at it. A hook's stdin holds git's refs, so keys come from /dev/tty. */
export class Keyboard {
  private constructor(private readonly input: ReadStream) {}

  static async open(): Promise<Keyboard | null> {
    // A background process that reads the terminal is stopped, and its push with it.
    if (!process.stderr.isTTY || runningHarnesses().length || !(await isForeground())) return null;
    try {
      return new Keyboard(new ReadStream(openSync('/dev/tty', 'r')).on('error', () => {}));
    } catch {
      return null;
    }
  }

  onEnter(listener: () => void): void {
    this.input.once('data', listener);
  }

  /** Asks whether to go on. Silence for `ms` is a yes. */
  async wantsToStop(question: string, goOn: string, ms: number): Promise<boolean> {
    const { confirm } = await import('@clack/prompts');
    // What was typed ahead is no answer.
    this.input.removeAllListeners('data').setRawMode(true).resume();
    await sleep(100);
    // To the prompt, Esc and Ctrl-C are the same. Only Ctrl-C stops a push.
    let interrupted = false;
    this.input.on('data', (keys: Buffer) => (interrupted ||= keys.includes('\x03')));
    const signal = AbortSignal.timeout(ms);
    const streams = { input: this.input, output: process.stderr };
    const answer = await confirm({
      message: question,
      active: goOn,
      inactive: 'Stop to fix (n)',
      signal,
      ...streams,
    });
    return (answer === false && !signal.aborted) || interrupted;
  }

  close(): void {
    if (this.input.isRaw) this.input.setRawMode(false);
    this.input.destroy();
  }
}
