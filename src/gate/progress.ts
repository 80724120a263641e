import type { Ora } from 'ora';
import type { ReviewEvent } from '../review/events.js';
import { printable, shorten } from '../support/text.js';
import { toStderr } from './printer.js';

const HEARTBEAT_MS = 15_000;
// A review that ends at once prints each finding once, in its report.
const FINDING_DELAY_MS = 700;

const seconds = (ms: number) => `${Math.round(ms / 1000)}s`;

/** What the user sees while reviewers work: a live line for each on a terminal, and a heartbeat elsewhere. */
export class Progress {
  readonly #started = Date.now();
  readonly #seats = new Map<string, { doing: string; ended: number | null }>();
  readonly #timer = setInterval(() => this.#tick(), 250).unref();
  #arrivals: { line: string; at: number }[] = [];
  #lastBeat = this.#started;
  #waiting = false;
  #spinner: Ora | undefined;

  private constructor(
    private readonly write: (text: string) => void,
    private readonly heading: string,
  ) {}

  static async start(write: (text: string) => void, heading: string, live: boolean): Promise<Progress> {
    const progress = new Progress(write, heading);
    // A terminal without a size would have the spinner clear lines for ever.
    if (live && process.stderr.columns > 0 && process.env.TERM !== 'dumb') {
      const { default: ora } = await import('ora');
      progress.#spinner = ora({ text: heading, discardStdin: false, isEnabled: true }).start();
    } else write(`${heading}\n`);
    return progress;
  }

  onEvent = (event: ReviewEvent): void => {
    this.#waiting = event.type === 'waiting';
    if (event.type === 'seat') {
      const over = event.doing === 'done' || event.doing === 'failed';
      this.#seats.set(event.name, { doing: event.doing, ended: over ? Date.now() : null });
    } else if (event.type === 'finding') {
      const { severity, file, line, claim } = event.finding;
      const what = shorten(
        `${file === null ? 'text' : `${file}:${line}`}  ${claim}`.replace(/\s/g, ' '),
        240,
      );
      this.#arrivals.push({
        line: printable(`  ${event.reviewer} raises, unchallenged so far: ${severity}  ${what}\n`),
        at: Date.now(),
      });
    }
    this.#tick();
  };

  #states(): string[] {
    if (this.#waiting) return ['waiting for an earlier review of the same code'];
    const since = (ended: number | null) => seconds((ended ?? Date.now()) - this.#started);
    return [...this.#seats].map(([name, { doing, ended }]) => printable(`${name} ${doing} ${since(ended)}`));
  }

  #print(before: number): void {
    const due = this.#arrivals.filter(({ at }) => at <= before);
    this.#arrivals = this.#arrivals.slice(due.length);
    if (due.length) this.#spinner?.clear();
    for (const { line } of due) this.write(line);
  }

  #tick(): void {
    this.#print(Date.now() - FINDING_DELAY_MS);
    if (this.#spinner)
      this.#spinner.text = [this.heading, ...this.#states().map((state) => `  ${state}`)].join('\n');
    else if (Date.now() - this.#lastBeat >= HEARTBEAT_MS) {
      this.#lastBeat = Date.now();
      this.write(`adversarial-review  ${this.#states().join(', ') || 'preparing'}\n`);
    }
  }

  /** `reportFollows` is false when the wait ends before the review does. */
  stop(reportFollows: boolean): void {
    clearInterval(this.#timer);
    this.#spinner?.stop();
    if (!reportFollows) this.#print(Infinity);
  }
}

/** Shows a command's progress on stderr for as long as `step` takes. */
export async function withProgress<T>(
  heading: string,
  step: (onEvent: (event: ReviewEvent) => void) => Promise<T>,
): Promise<T> {
  const progress = await Progress.start(
    toStderr,
    printable(`adversarial-review  ${heading}`),
    process.stderr.isTTY,
  );
  return step(progress.onEvent).finally(() => progress.stop(true));
}
