import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ordinaryCommits, peerPath, realEdits } from '../../../bench/inputs.js';

/** adverse, and the benchmark's first commit of 18 kB. */
export function install(cacheDirectory) {
  const commit = join(cacheDirectory, 'commit.json');
  writeFileSync(commit, JSON.stringify(ordinaryCommits(realEdits(), 1)[0]));
  return { CONTRACT_PEER: peerPath(), CONTRACT_COMMIT: commit };
}
