import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openPlace } from '../config/place.js';
import { planPush } from '../git/push-plan.js';
import { createScratch } from '../git/scratch.js';
import { openReview } from '../review/job.js';
import { launch } from './launch.js';
import { pushJob } from './push-job.js';
import { gateTerms } from './terms.js';

// While git replays commits, none of them is what will be pushed.
const REPLAYING = ['rebase-merge', 'rebase-apply', 'sequencer', 'BISECT_LOG'];

/** Starts, in the background, the review that a push would need now. Prints nothing. */
export async function reviewCommit(cwd: string): Promise<void> {
  const place = await openPlace(cwd, { inherit: true });
  const { repository } = place;
  if (!repository || REPLAYING.some((name) => existsSync(join(repository.gitDir, name)))) return;
  const { terms } = (await gateTerms(place, { kind: 'commit', automatic: true })) ?? {};
  if (!terms?.settings.config.review_on_commit) return;
  const push = await planPush(repository, {
    remote: undefined,
    refspecs: ['HEAD'],
    branches: false,
    tags: false,
    followTags: false,
  });
  // With no remote, or on no branch, nothing says what would be published.
  if (push.url === push.remote || !push.refs[0]?.remoteRef.startsWith('refs/heads/')) return;

  const scratch = createScratch(repository);
  const { job, superseded } = await pushJob(repository, scratch, terms, push, false);
  const review = await openReview(job, { id: '', scratch });
  if (review.needsModels) await launch(job, review, { superseded, awaited: false, hidden: false });
}
