import type { Push } from './push.js';
import { currentBranch, remoteUrls } from './queries.js';
import type { Repository } from './repository.js';

/** The push that would publish the checked-out branch, from local knowledge alone. Null if there is none. */
export async function plannedPush(repository: Repository): Promise<Push | null> {
  const [branch, remotes] = await Promise.all([currentBranch(repository), remoteUrls(repository)]);
  if (!branch) return null;
  const facts = await repository.git(['for-each-ref', '--format=%(objectname) %(push:remotename)', branch]);
  const [localId = '', configured] = facts.split(' ');
  const remote =
    [configured, 'origin'].map((name) => remotes.findLast((each) => each.name === name)).find(Boolean) ??
    remotes[0];
  if (!remote) return null;
  return {
    remote: remote.name,
    url: remote.url,
    refs: [{ localId, remoteRef: branch, remoteId: '0'.repeat(localId.length) }],
  };
}
