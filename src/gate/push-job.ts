import { diffRange, draftFromRange } from '../change/from-range.js';
import { finishSubject, type Subject } from '../change/subject.js';
import { Masker } from '../checks/masker.js';
import { pushedRanges, publishes, remoteName, type Push, type PushedRange } from '../git/push.js';
import { shortRef } from '../git/queries.js';
import { independent } from '../git/range.js';
import type { Repository } from '../git/repository.js';
import type { Scratch } from '../git/scratch.js';
import type { Job, Terms } from '../review/job.js';
import { listRuns, type Run } from '../store/runs.js';
import { Carry } from './carry.js';

/**
 * Splits the running reviews. One is superseded when its commits were rewritten or are in this push again.
 * One whose commits are published and built upon goes on: it is paid for, and still true.
 */
async function runningReviews(stateDir: string, scratch: Scratch, ranges: PushedRange[]) {
  const superseded: Run[] = [];
  const reading = new Set<string>();
  for (const run of listRuns(stateDir)) {
    const claim = run.liveClaim();
    if (!claim) continue;
    const replaced = await Promise.all(
      claim.pushes.map(async ({ branch, tip }) => {
        const range = ranges.find(({ refs }) => refs.some((ref) => shortRef(ref) === branch));
        if (!range || range.tip === tip) return false;
        const heads = await independent(scratch, [tip, range.tip]).catch(() => [tip]);
        return heads.includes(tip) || range.commits.some(({ id }) => id === tip);
      }),
    );
    if (replaced.length && replaced.every(Boolean)) superseded.push(run);
    else claim.hashes.forEach((hash) => reading.add(hash));
  }
  return { superseded, reading };
}

/** What a push would publish. Only a push that `leaves` counts what is then unread towards the next one. */
export async function pushJob(
  repository: Repository,
  scratch: Scratch,
  terms: Terms,
  push: Push,
  leaves: boolean,
): Promise<{ job: Job; superseded: Run[] }> {
  const name = await remoteName(repository, push);
  const publicRemotes = terms.settings.config.public_remotes;
  const { ranges, tags, notes } = await pushedRanges(repository, scratch, push, { name, publicRemotes });
  const { superseded, reading } = await runningReviews(terms.stateDir, scratch, ranges);

  // A URL can hold a password.
  const remote = name ?? push.url.replace(/\/\/[^/]*@/, '//');
  const labelOf = (refs: string[]) =>
    `${remote}/${refs.slice(0, 3).map(shortRef).join(', ')}${refs.length > 3 ? ', …' : ''}`;
  const names = push.refs.filter(publishes).map(({ remoteRef }) => remoteRef);
  const extras = { kind: 'push' as const, messages: tags, names, notes };

  const subjects: Subject[] = [];
  for (const range of ranges) {
    const [ref = ''] = range.refs;
    const [carry, own] = await Promise.all([Carry.open(terms, remote, ref), diffRange(scratch, range)]);
    const diff = await carry.extend(scratch, own, reading);
    const draft = await draftFromRange(scratch, diff, terms.privacy);
    if (leaves) await carry.save(diff, draft.files);
    for (const { hash } of draft.files) reading.add(hash);
    const pushed = new Set(own.net.map(({ path }) => path));
    subjects.push(
      await finishSubject(draft, {
        ...(subjects.length ? { kind: 'push' } : extras),
        label: labelOf(range.refs),
        branch: shortRef(ref),
        backlog: diff.shown.map(({ path }) => path).filter((path) => !pushed.has(path)),
      }),
    );
  }
  if (!subjects.length) {
    const nothing = {
      files: [],
      commits: [],
      sightings: [],
      masker: new Masker(terms.privacy),
      tree: null,
      notes: [],
    };
    subjects.push(await finishSubject(nothing, { ...extras, label: labelOf(names) }));
  }
  return { job: { ...terms, subjects }, superseded };
}
