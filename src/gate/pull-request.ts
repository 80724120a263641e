import { branchRange, rangeSubject } from '../change/targets.js';
import { openPlace } from '../config/place.js';
import { createScratch } from '../git/scratch.js';
import { readInstallation } from '../store/installation.js';
import { hold, type Output } from './hold.js';
import { advisory, gateTerms, type Occasion } from './terms.js';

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

async function review({
  cwd,
  base,
  head,
  title,
  body,
  notes,
  security,
  automatic,
  output,
}: PullRequestReview): Promise<boolean> {
  const place = await openPlace(cwd);
  if (automatic && !readInstallation(place.stateDir)) return false;
  const modes: Occasion['modes'] = automatic
    ? ['on-push', 'on-pr-create']
    : ['on-push', 'on-pr-create', 'on-demand'];
  const opened = await gateTerms(place, { modes, automatic, security });
  if (!opened) return false;

  const { project, terms } = opened;
  const origin = { project, privacy: terms.privacy, scratch: createScratch(place.repository) };
  const { range, description } = await branchRange(origin, base, head);
  const text = { kind: 'pr-create' as const, title, body, notes: [...notes, ...(description.notes ?? [])] };
  const subject = await rangeSubject(origin, { range, description: { ...description, ...text } });
  return hold(
    { ...terms, subjects: [subject] },
    { what: 'PR', scratch: origin.scratch, output, deadline: Infinity, superseded: [] },
  );
}

/** Reviews a branch with the text that its PR will have. Never throws. */
export function reviewPullRequest(request: PullRequestReview): Promise<{ stop: boolean }> {
  return advisory('PR', request.output, () => review(request));
}
