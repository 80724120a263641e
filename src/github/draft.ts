import { commitTexts, configValue, currentBranchName } from '../git/branch-facts.js';
import { defaultBase, resolveCommits } from '../git/queries.js';
import type { Repository } from '../git/repository.js';
import { UserError } from '../model/errors.js';
import type { CreateArguments } from './create-arguments.js';
import { dryRun, FILL_FLAGS, fillFromCommits, type Text } from './fill.js';
import { findGh } from './gh.js';
import { baseRemote, listRemotes, repoArgument, type Remote } from './remotes.js';

/** The pull request that a `gh pr create` is about to open. */
export interface Draft {
  /** A revision, or null for the default branch. */
  base: string | null;
  /** A revision. */
  head: string;
  /** Null where the text is not known yet. */
  title: string | null;
  body: string | null;
  /** Whole sentences about where the review differs from the pull request. */
  notes: string[];
}

export interface DraftRequest {
  cwd: string;
  repository: Repository;
  create: CreateArguments;
  /** What `--body-file` holds, or null if that cannot be known. */
  bodyFileText: string | null;
  /** The branches that a push will have brought up to date by the time that gh runs, each with its commit. */
  pushed?: Map<string, string>;
}

/** With `--head`, gh pushes nothing: the pull request holds the branch as the remote has it. */
async function namedHead(request: DraftRequest, branch: string, remote: Remote | undefined, notes: string[]) {
  const tracking = remote ? `refs/remotes/${remote.name}/${branch}` : '';
  const [published, local] = await resolveCommits(request.repository, [tracking, `refs/heads/${branch}`]);
  const head = request.pushed?.get(branch) ?? published;
  if (!head && !local)
    throw new UserError(`The branch "${branch}" is not in this repository. Fetch it first.`);
  if (!head) notes.push(`No pushed copy of ${branch} is known here, so your local branch was reviewed.`);
  if (!head || head === local) return `refs/heads/${branch}`;
  if (local)
    notes.push(`The pull request holds ${branch} as it was pushed, which differs from your local branch.`);
  return head === published ? tracking : head;
}

async function baseRevision(
  repository: Repository,
  name: string,
  remote: Remote | undefined,
  notes: string[],
) {
  const tracking = remote ? `refs/remotes/${remote.name}/${name}` : '';
  const [published, local] = await resolveCommits(repository, [tracking, `refs/heads/${name}`]);
  if (published) return tracking;
  const substitute = local ? `your local ${name}` : 'the default branch';
  notes.push(`The base branch ${name} has not been fetched, so the change was compared with ${substitute}.`);
  return local ? `refs/heads/${name}` : null;
}

/** The default branch, as far as local refs tell. */
async function usualBase(repository: Repository, remote: Remote | undefined): Promise<string | null> {
  const names = remote ? ['HEAD', 'main', 'master'].map((name) => `refs/remotes/${remote.name}/${name}`) : [];
  const found = (await resolveCommits(repository, names)).findIndex(Boolean);
  return names[found] ?? defaultBase(repository);
}

/** Works out what gh will post. It asks gh where it can, and never pushes or fetches. */
export async function draftPullRequest(request: DraftRequest): Promise<Draft> {
  const { cwd, repository, create } = request;
  const { values, switches } = create;
  const notes: string[] = [];
  const repo = values.get('repo') || process.env.GH_REPO;
  const remotes = await listRemotes(repository);
  const remote = await baseRemote(repository, remotes, repo);
  if (repo && !remote) notes.push(`No remote here points at ${repo}, so the base is a local guess.`);

  const label = values.get('head') || (await currentBranchName(repository));
  if (!label) throw new UserError('No branch is checked out.');
  const [branch = label, owner] = label.split(':').reverse();
  const headRemote = owner ? remotes.find(({ path }) => path.startsWith(`${owner.toLowerCase()}/`)) : remote;
  const head = values.get('head') ? await namedHead(request, branch, headRemote, notes) : 'HEAD';

  const fill = FILL_FLAGS.find((flag) => switches.has(flag));
  const given = values.get('base') ?? undefined;
  const asked =
    remote && (fill || !given) && findGh()
      ? await dryRun(cwd, { head: label, base: given, repo: repo && repoArgument(remote, repo), fill })
      : null;
  const name = given || asked?.base || (await configValue(repository, `branch.${branch}.gh-merge-base`));
  const base =
    (name && (await baseRevision(repository, name, remote, notes))) || (await usualBase(repository, remote));

  const filled =
    fill && (asked ?? (base && fillFromCommits(fill, branch, await commitTexts(repository, base, head))));
  const text = (key: keyof Text) => (values.has(key) ? values.get(key) : filled ? filled[key] : null) ?? null;
  const title = text('title');
  const body = values.get('body-file') ? request.bodyFileText : text('body');

  const missing = [title === null && 'title', body === null && 'body'].filter(Boolean).join(' and ');
  if (missing) notes.push(`The pull request's ${missing} went unreviewed: that text is not known yet.`);
  else if (switches.has('web') || switches.has('editor') || values.has('recover'))
    notes.push('The text was reviewed as it is now. Your later edits to it are not reviewed.');
  if (values.has('attach')) notes.push('Attachments are not reviewed.');
  return { base, head, title, body, notes };
}
