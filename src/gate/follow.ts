import type { ReviewEvent } from '../review/events.js';
import type { Run } from '../store/runs.js';
import { sleep } from '../support/processes.js';

export interface Following {
  onEvent: (event: ReviewEvent) => void;
  /** Whether to stop waiting. */
  letGo: () => boolean;
}

/** Passes on a running review's events. True once it has ended, in whatever way; false if we let go first. */
export async function follow(run: Run, { onEvent, letGo }: Following): Promise<boolean> {
  const started = Date.now();
  let passedOn = 0;
  for (let tick = 0; ; tick++) {
    // The claim can be large, so the process behind it is looked for less often.
    const over = !run.isUnfinished() || (tick % 20 === 19 && !run.liveClaim());
    const events = run.events();
    for (const line of events.slice(passedOn)) onEvent(JSON.parse(line) as ReviewEvent);
    passedOn = events.length;
    if (over) return true;
    if (letGo()) return false;
    await sleep(Date.now() - started < 5000 ? 8 : 50);
  }
}
