import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openPlace } from '../config/place.js';
import { plannedPush } from '../git/planned-push.js';
import { createScratch } from '../git/scratch.js';
import { openReview } from '../review/job.js';
import { readInstallation } from '../store/installation.js';
import { launch } from './launch.js';
import { pushJob } from './push-job.js';
import { gateTerms } from './terms.js';

// While git replays commits, none of them is what will be pushed.
const REPLAYING = ['rebase-merge', 'rebase-apply', 'sequencer', 'BISECT_LOG'];

/** Starts, in the background, the review that a push would need now. Prints nothing. */
export async function reviewCommit(cwd: string): Promise<void> {
  const place = await openPlace(cwd, { inherit: true });
  const { repository, stateDir } = place;
  if (
    !repository ||
    !readInstallation(stateDir) ||
    REPLAYING.some((name) => existsSync(join(repository.gitDir, name)))
  )
    return;
  const { terms } = (await gateTerms(place, { modes: ['on-push', 'on-pr-create'], automatic: true })) ?? {};
  const push = terms?.settings.config.review_on_commit ? await plannedPush(repository) : null;
  if (!terms || !push) return;

  const scratch = createScratch(repository);
  const { job, superseded } = await pushJob(repository, scratch, terms, push, false);
  const review = await openReview(job, { id: '', scratch });
  if (review.needsModels) await launch(job, review, { superseded, awaited: false, hidden: false });
}
