import { UserError } from '../model/errors.js';
import { askGh, GhError, type Question } from './gh.js';

const SECONDS_PER_CALL = 60;

export interface FetchedPullRequest {
  diff: string;
  title: string;
  body: string;
  /** Commit messages, oldest first. */
  messages: string[];
  isPrivate: boolean;
  /** `owner/name` of the base repository. */
  repository: string;
  baseRefName: string;
  headRefOid: string;
}

interface View extends Pick<FetchedPullRequest, 'title' | 'body' | 'baseRefName' | 'headRefOid'> {
  url: string;
  commits: { messageHeadline: string; messageBody: string }[] | null;
}

/** GitHub cuts a long subject with an ellipsis, and starts the body with the rest of it. */
function wholeMessage(headline: string, body: string): string {
  if (headline.endsWith('…') && body.startsWith('…')) return headline.slice(0, -1) + body.slice(1);
  return `${headline}\n\n${body}`.trim();
}

function explain(error: GhError, number: number): string {
  if (error.kind === 'login') return 'gh is not logged in. Run "gh auth login", or set GH_TOKEN.';
  if (error.kind === 'too-large')
    return `Pull request ${number} is too large to fetch. Run "gh pr checkout ${number}" and review parts of it with --target commit:A..B.`;
  if (/Could not resolve to a PullRequest/i.test(error.message))
    return `There is no pull request ${number} in this repository. "gh pr list" shows the open ones; GH_REPO=OWNER/NAME picks another repository.`;
  return `Could not fetch pull request ${number}. Check that "gh pr view ${number}" works here. ${error.message}`;
}

/** A newer gh wants a flag, which an older one lacks, for a diff with escape sequences. Ours goes to no terminal. */
async function fetchDiff(number: number, question: Question): Promise<string> {
  const args = ['pr', 'diff', `${number}`, '--color', 'never'];
  const flag = '--allow-escape-sequences';
  return askGh(args, question).catch((error: unknown) => {
    if (error instanceof GhError && error.message.includes(flag)) return askGh([...args, flag], question);
    throw error;
  });
}

/** Someone's pull request as GitHub has it. Nothing is fetched into the local repository. */
export async function fetchPullRequest(options: {
  cwd: string;
  number: number;
  maxBytes: number;
}): Promise<FetchedPullRequest> {
  const { cwd, number, maxBytes } = options;
  const question = { cwd, seconds: SECONDS_PER_CALL };
  try {
    // Only fields that gh 2.23, Debian's, already has.
    const fields = 'title,body,commits,baseRefName,headRefOid,url';
    const view = JSON.parse(await askGh(['pr', 'view', `${number}`, '--json', fields], question)) as View;
    const { host, pathname } = new URL(view.url);
    const repository = pathname.split('/').slice(1, 3).join('/');
    const [diff, visibility] = await Promise.all([
      fetchDiff(number, { ...question, maxBytes }),
      askGh(['repo', 'view', `${host}/${repository}`, '--json', 'isPrivate'], question),
    ]);
    return {
      diff,
      title: view.title,
      body: view.body,
      messages: (view.commits ?? []).map((commit) =>
        wholeMessage(commit.messageHeadline, commit.messageBody),
      ),
      isPrivate: (JSON.parse(visibility) as { isPrivate?: boolean }).isPrivate !== false,
      repository,
      baseRefName: view.baseRefName,
      headRefOid: view.headRefOid,
    };
  } catch (error) {
    throw error instanceof GhError ? new UserError(explain(error, number), { cause: error }) : error;
  }
}
