import { openPlace } from '../config/place.js';
import { variable } from '../config/variables.js';
import { isSsh, parsePushedRefs, publishes } from '../git/push.js';
import { createScratch } from '../git/scratch.js';
import { findGitPush } from './ancestors.js';
import { readingMs, readInTime, sshDeadline } from './deadline.js';
import { hold } from './hold.js';
import { Printer, type Output } from './printer.js';
import { pushJob } from './push-job.js';
import { advisory, gateTerms } from './terms.js';
import { underWatchdog } from './watchdog.js';

export interface PushRequest {
  cwd: string;
  remote: string;
  url: string;
  /** Pre-push's stdin. */
  refs: string;
  output?: Output;
}

async function review({ cwd, remote, url, refs: lines, output }: PushRequest): Promise<boolean> {
  const refs = parsePushedRefs(lines);
  // `pr create` has just reviewed what gh now pushes.
  if (refs.filter(publishes).every(({ localId }) => localId === variable('reviewed'))) return false;
  const [place, git] = await Promise.all([
    openPlace(cwd, { inherit: !output }),
    output ? null : findGitPush(),
  ]);
  if (!place.repository) return false;
  const { terms } = (await gateTerms(place, { kind: 'push', automatic: true })) ?? {};
  if (!terms) return false;
  if (git?.dryRun) terms.noModels ??= 'This is a dry run, so no model was asked.';

  const ourStartAt = performance.timeOrigin;
  const gitStartedAt = Math.min(
    git?.startedAt ?? ourStartAt,
    Number(variable('hookStarted')) * 1000 || ourStartAt,
  );
  const deadline =
    isSsh(url) && !output
      ? sshDeadline({ gitStartedAt, ourStartAt, followed: Boolean(variable('hookFollowed')) })
      : Infinity;

  const scratch = createScratch(place.repository);
  const { repository } = place;
  const read = () =>
    readInTime(deadline, pushJob(repository, scratch, terms, { remote, url, refs }, !git?.dryRun));
  const { job, superseded } = await (output ? read() : underWatchdog(readingMs(deadline) + 1000, read));
  if (
    job.subjects.every(({ change, checks, notes }) => !change.files.length && !checks.length && !notes.length)
  ) {
    const printer = new Printer(job, output);
    printer.late();
    printer.say('Nothing to review: this push publishes no new changes.');
    printer.stillRunning();
    return false;
  }
  return hold(job, { what: 'push', scratch, output, deadline, superseded });
}

/** What the pre-push hook does. Never throws. */
export function reviewPush(request: PushRequest): Promise<{ stop: boolean }> {
  return advisory('push', request.output, () => review(request));
}
