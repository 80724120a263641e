import { branchRange, rangeSubject } from '../change/targets.js';
import { openPlace } from '../config/place.js';
import { createScratch } from '../git/scratch.js';
import { readInTime } from './deadline.js';
import { hold } from './hold.js';
import type { Output } from './printer.js';
import { advisory, gateTerms } from './terms.js';

export interface PullRequestReview {
  cwd: string;
  /** A revision; null for the default branch. */
  base: string | null;
  head: string;
  title: string | null;
  body: string | null;
  notes: string[];
  security: boolean;
  /** False when the user typed `adversarial-review pr create`. */
  automatic: boolean;
  output?: Output;
}

export interface Passage {
  stop: boolean;
  /** The commit that was reviewed, and need not be again when gh pushes it. */
  reviewed?: string;
}

/** Reviews a branch with the text that its PR will have. Never throws. */
export async function reviewPullRequest(request: PullRequestReview): Promise<Passage> {
  const { cwd, base, head, title, body, notes, security, automatic, output } = request;
  let reviewed: string | undefined;
  const { stop } = await advisory('PR', output, async () => {
    const place = await openPlace(cwd);
    const opened = await gateTerms(place, { kind: 'pull-request', automatic, security });
    if (!opened) return false;

    const { project, terms } = opened;
    const scratch = createScratch(place.repository);
    const origin = { project, privacy: terms.privacy, scratch };
    const reading = branchRange(origin, base, head).then(({ range, description }) => {
      const text = { title, body, notes: [...notes, ...(description.notes ?? [])] };
      return rangeSubject(origin, { range, description: { ...description, ...text, kind: 'pr-create' } });
    });
    const subject = await readInTime(Infinity, reading);
    const stops = await hold(
      { ...terms, subjects: [subject] },
      { what: 'PR', scratch, output, deadline: Infinity, superseded: [] },
    );
    if (subject.target.commits) reviewed = subject.tree ?? undefined;
    return stops;
  });
  return { stop, reviewed };
}
