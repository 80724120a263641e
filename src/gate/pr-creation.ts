import { openPlace } from '../config/place.js';
import { requireCommit } from '../git/queries.js';
import { draftPullRequest, type DraftRequest } from '../github/draft.js';
import { UserError } from '../model/errors.js';
import { isArmed } from './armed.js';
import type { Output } from './hold.js';
import { reviewPullRequest } from './pull-request.js';
import { advisory } from './terms.js';

export interface Creation extends Omit<DraftRequest, 'repository'> {
  automatic: boolean;
  output?: Output;
}

export interface Verdict {
  stop: boolean;
  /** The commit that need not be reviewed again when gh pushes it. */
  reviewed?: string;
}

/** Reviews what a `gh pr create` is about to publish. Never throws. */
export async function reviewCreation(creation: Creation): Promise<Verdict> {
  const { cwd, create, automatic, output } = creation;
  let reviewed: string | undefined;
  const { stop } = await advisory('PR', output, async () => {
    const security = create.switches.has('security');
    const place = await openPlace(cwd);
    // Before gh is asked anything, which takes a round trip.
    if (automatic && (create.switches.has('dry-run') || !(await isArmed(place, 'pull-request', security))))
      return false;
    if (!place.repository) throw new UserError(`${cwd} is not in a git repository.`);
    const draft = await draftPullRequest({ ...creation, repository: place.repository });
    reviewed = await requireCommit(place.repository, draft.head);
    return (await reviewPullRequest({ cwd, ...draft, security, automatic, output })).stop;
  });
  return { stop, reviewed };
}
