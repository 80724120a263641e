import { currentBranch, shortRef } from './queries.js';
import type { Repository } from './repository.js';
import { splitOutput } from './run.js';

export interface CommitText {
  subject: string;
  body: string;
}

/** Every value of a configuration key, in the order in which git reads them. */
export async function configValues(repository: Repository, key: string): Promise<string[]> {
  return splitOutput(await repository.git(['config', '-z', '--get-all', '--', key], { allow: [1] }), '\0');
}

export async function configValue(repository: Repository, key: string): Promise<string | undefined> {
  return (await configValues(repository, key)).at(-1);
}

export async function currentBranchName(repository: Repository): Promise<string | null> {
  const branch = await currentBranch(repository);
  return branch && shortRef(branch);
}

/** The commits that `head` has and `base` lacks, oldest first. */
export async function commitTexts(repository: Repository, base: string, head: string): Promise<CommitText[]> {
  const format = ['--format=%s%x00%b', '-z', '--encoding=UTF-8', '--no-show-signature'];
  const log = await repository.git(['log', ...format, '--reverse', '--cherry', `${base}...${head}`, '--']);
  return [...log.matchAll(/([^\0]*)\0([^\0]*)\0/g)].map(([, subject = '', body = '']) => ({ subject, body }));
}
