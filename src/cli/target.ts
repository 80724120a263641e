import { draftFromPatch } from '../change/from-patch.js';
import { isPrivateCheckout, readInput } from '../change/inputs.js';
import { finishSubject, type Subject } from '../change/subject.js';
import {
  directoryOf,
  parseTarget,
  patchSubject,
  rangeSubject,
  targetRange,
  type Origin,
  type Target,
} from '../change/targets.js';
import { keysFrom, switchesFrom, type ReviewFlags } from '../config/flags.js';
import { openPlace } from '../config/place.js';
import { loadProject } from '../config/project.js';
import { MAX_DIFF_BYTES } from '../git/diff.js';
import { defaultBase } from '../git/queries.js';
import { createScratch } from '../git/scratch.js';
import { UserError } from '../model/errors.js';
import { termsOf, type Terms } from '../review/job.js';
import { printable } from '../support/text.js';

const MAX_BODY_BYTES = 1 << 20;

export interface TargetFlags extends ReviewFlags {
  target?: string;
  base?: string;
  repoDir?: string;
  title?: string;
  body?: string;
  bodyFile?: string;
  allowTrackerCheckout?: boolean;
  allowPrivate?: boolean;
  dryRun?: boolean;
}

/** What the flags of `run` come to, before anything is read. */
export interface Opened {
  target: Target;
  origin: Origin;
  terms: Terms;
  text: { title?: string; body?: string };
}

export async function openTarget(flags: TargetFlags): Promise<Opened> {
  const target = parseTarget(flags.target ?? 'branch');
  const switches = switchesFrom(flags);
  const place = await openPlace(flags.repoDir ?? '.');
  // The PR may be what is checked out, so the project file comes from the main branch.
  const projectRevision =
    target.kind === 'pr' ? place.repository && (await defaultBase(place.repository)) : undefined;
  const project = await loadProject(place, { flags: keysFrom(flags), projectRevision });
  const terms = await termsOf(project, switches);
  if (project.config.mode === 'off' && !switches.security) {
    terms.noModels = 'No model was asked, as mode is off. Set another mode, or pass --security.';
  }
  const directory = target.kind === 'dir' ? directoryOf(project.cwd, target.value) : undefined;
  const owner = directory ? await openPlace(directory) : place;
  if (target.kind !== 'pr' && !flags.allowTrackerCheckout && (await isPrivateCheckout(project, owner))) {
    throw new UserError(
      `${owner.cwd} is listed in private_repos, so reviewers must not read it. To let them, pass --allow-tracker-checkout.`,
    );
  }
  // Another repository's directory is read by that repository's rules: its tracked files, and its private terms.
  if (owner.repository && owner.repository.root !== place.repository?.root) {
    return openTarget({ ...flags, repoDir: owner.cwd, target: 'dir:.' });
  }
  const body = flags.bodyFile
    ? await readInput(project, '--body-file', flags.bodyFile, MAX_BODY_BYTES)
    : flags.body;
  return {
    target,
    terms,
    text: { title: flags.title, body },
    origin: { project, privacy: terms.privacy, scratch: createScratch(place.repository) },
  };
}

async function consentFor(repository: string): Promise<void> {
  const name = printable(repository);
  if (process.stdin.isTTY && process.stderr.isTTY) {
    const { confirm } = await import('@clack/prompts');
    const message = `${name} is private. Send this PR to the reviewers' vendors?`;
    if ((await confirm({ message, initialValue: false, output: process.stderr })) === true) return;
  }
  throw new UserError(
    `${name} is private, so nothing was sent. To send its PR to the reviewers, pass --allow-private.`,
  );
}

async function pullRequestSubject({ origin, target, text }: Opened, flags: TargetFlags): Promise<Subject> {
  const number = Number(/^#?(\d+)$/.exec(target.value)?.[1]);
  if (!number) throw new UserError(`--target: "pr:${target.value}" needs a number, as in pr:12.`);
  const { fetchPullRequest } = await import('../github/pull-request.js');
  const pr = await fetchPullRequest({ cwd: origin.project.cwd, number, maxBytes: MAX_DIFF_BYTES });
  if (pr.isPrivate && !flags.allowPrivate && !flags.dryRun) await consentFor(pr.repository);
  const label = `${pr.repository}#${number}`;
  const description = {
    kind: 'pr' as const,
    label,
    messages: pr.messages,
    title: text.title ?? pr.title,
    body: text.body ?? pr.body,
  };
  return finishSubject(await draftFromPatch(pr.diff, label, origin.privacy), description);
}

export async function readSubject(opened: Opened, flags: TargetFlags): Promise<Subject> {
  const { origin, target, text } = opened;
  if (target.kind === 'pr') return pullRequestSubject(opened, flags);
  if (target.kind === 'diff') return patchSubject(origin, target.value, text);
  const { range, description } = await targetRange(origin, target, flags.base);
  return rangeSubject(origin, { range, description: { ...description, ...text } });
}
