import { existsSync } from 'node:fs';
import { openPlace } from '../../config/place.js';
import { currentBranchName } from '../../git/branch-facts.js';
import { planPush, refLines } from '../../git/push-plan.js';
import { shortRef } from '../../git/queries.js';
import type { Repository } from '../../git/repository.js';
import { messageOf, UserError } from '../../model/errors.js';
import { isArmed } from '../armed.js';
import type { Output } from '../printer.js';
import { reviewCreation } from '../pr-creation.js';
import { reviewPush } from '../push.js';
import { publicationsIn, type Publication } from './publications.js';
import { invocationsOf } from './shell.js';
import { CURRENT_BRANCH, isKnown, UNKNOWN } from './shell-words.js';
import { readNearby, withHarmlessVariables } from './unapproved.js';

export interface CommandLine {
  command: string;
  cwd: string;
  /** False where git's own hook does that. */
  reviewPushes: boolean;
  output: Output;
}

interface Setting {
  repository: Repository;
  /** False for a push that matters only to the pull request after it. */
  wanted: boolean;
  /** The branches that the line has pushed so far, each with its commit. */
  pushed: Map<string, string>;
  output: Output;
}

async function reviewPublication(publication: Publication, { repository, wanted, pushed, output }: Setting) {
  const { cwd, after } = publication;
  if (after)
    throw new UserError(`"${after}" runs first in the same line, so what it publishes does not exist yet.`);
  const branch = (await currentBranchName(repository)) ?? UNKNOWN;
  const resolved = (text: string) => text.replaceAll(CURRENT_BRANCH, () => branch);
  const orNull = (text: string) => (isKnown(resolved(text)) ? resolved(text) : null);
  const requireKnown = (...words: (string | null | undefined)[]) => {
    if (words.some((word) => word && orNull(word) === null))
      throw new UserError('what it publishes depends on values that only running the command would reveal.');
  };

  if (publication.kind === 'push') {
    const { remote, refspecs } = publication.push;
    requireKnown(cwd, remote, ...refspecs);
    const plan = await planPush(repository, { ...publication.push, refspecs: refspecs.map(resolved) });
    for (const ref of plan.refs) pushed.set(shortRef(ref.remoteRef), ref.localId);
    if (wanted) await reviewPush({ ...plan, cwd, refs: refLines(plan.refs), output });
    return;
  }
  const { create, env, input } = publication;
  const { values } = create;
  requireKnown(
    cwd,
    env.GH_REPO,
    ...create.command,
    values.get('base'),
    values.get('head'),
    values.get('repo'),
  );
  const file = values.get('body-file');
  const bodyFileText = file ? orNull(file === '-' ? input : publication.read(file)) : null;
  for (const [key, value] of values) if (value && key !== 'body-file') values.set(key, orNull(value));
  await reviewCreation({ cwd, create, bodyFileText, pushed, automatic: true, output });
}

/** Reviews each push and pull request in an agent's command line. Returns a sentence for each that it could not. */
export async function reviewCommandLine({
  command,
  cwd,
  reviewPushes,
  output,
}: CommandLine): Promise<string[]> {
  const pushedFrom = new Map<string, Setting['pushed']>();
  const missed: string[] = [];

  async function consider(publication: Publication): Promise<void> {
    const { kind } = publication;
    // Where the line goes somewhere that is unknown or not there yet, the agent's own repository decides.
    const located = isKnown(publication.cwd) && existsSync(publication.cwd);
    const place = await openPlace(located ? publication.cwd : cwd);
    const { repository } = place;
    const security = kind === 'pull-request' && publication.create.switches.has('security');
    const wanted = (kind !== 'push' || reviewPushes) && (await isArmed(place, kind, security));
    if (!repository || (!wanted && kind !== 'push')) return;
    const pushed = pushedFrom.get(repository.commonDir) ?? new Map<string, string>();
    pushedFrom.set(repository.commonDir, pushed);
    try {
      await reviewPublication(
        { ...publication, ...(!located && { cwd: UNKNOWN }) },
        { repository, wanted, pushed, output },
      );
    } catch (error) {
      if (wanted)
        missed.push(`The ${kind.replace('-', ' ')} was not reviewed in advance: ${messageOf(error)}`);
    }
  }

  for (const publication of publicationsIn(invocationsOf(command, cwd, (path) => readNearby(cwd, path))))
    await withHarmlessVariables(publication.env, () => consider(publication));
  return missed;
}
