import { openPlace } from '../config/place.js';
import { draftPullRequest, type DraftRequest } from '../github/draft.js';
import { UserError } from '../model/errors.js';
import { isArmed } from './armed.js';
import type { Output } from './printer.js';
import { reviewPullRequest, type Passage } from './pull-request.js';
import { advisory } from './terms.js';

export interface Creation extends Omit<DraftRequest, 'repository'> {
  automatic: boolean;
  output?: Output;
}

/** Reviews what a `gh pr create` is about to publish. Never throws. */
export async function reviewCreation(creation: Creation): Promise<Passage> {
  const { cwd, create, automatic, output } = creation;
  let passage: Passage = { stop: false };
  await advisory('PR', output, async () => {
    const security = create.switches.has('security');
    const place = await openPlace(cwd);
    // Before gh is asked anything, which takes a round trip.
    if (automatic && (create.switches.has('dry-run') || !(await isArmed(place, 'pull-request', security))))
      return false;
    if (!place.repository) throw new UserError(`${cwd} is not in a git repository.`);
    const draft = await draftPullRequest({ ...creation, repository: place.repository });
    passage = await reviewPullRequest({ cwd, ...draft, security, automatic, output });
    return passage.stop;
  });
  return passage;
}
