import { UserError } from '../model/errors.js';
import type { Repository } from './repository.js';
import { splitOutput, type Git } from './run.js';

export const MAIN_BRANCHES = ['main', 'master', 'trunk', 'develop'];

/** Whether git tracks `path`, or anything under it, in one of the repository's checkouts. */
export async function isTracked(repository: Repository, checkout: string, path: string): Promise<boolean> {
  const env =
    checkout === repository.root ? undefined : { GIT_DIR: repository.commonDir, GIT_WORK_TREE: checkout };
  return (await repository.git(['ls-files', '-z', '--', `:(top,icase,literal)${path}`], { env })) !== '';
}

export async function fileAt(repository: Repository, revision: string, path: string): Promise<string | null> {
  return (await repository.git(['cat-file', 'blob', `${revision}:${path}`], { allow: [128] })) || null;
}

/** The commit that each name leads to, or null. */
export async function resolveCommits(repository: Repository, names: string[]): Promise<(string | null)[]> {
  const input = names.map((name) => `${name.replaceAll('\n', ' ')}^{commit}\n`).join('');
  const answers = await repository.git(['cat-file', '--batch-check=%(objectname)'], { input, allow: [128] });
  const lines = answers.split('\n');
  return names.map((_, index) => /^[0-9a-f]+$/.exec(lines[index] ?? '')?.[0] ?? null);
}

export async function requireCommit(repository: Repository, name: string): Promise<string> {
  const [id] = await resolveCommits(repository, [name]);
  if (id) return id;
  if (name === 'HEAD') throw new UserError('There is no commit yet. Commit first, or use --target staged.');
  throw new UserError(`"${name}" is not a commit in this repository. Check the spelling, or fetch it first.`);
}

/** The full name of the checked-out branch, or null. */
export async function currentBranch(repository: Repository): Promise<string | null> {
  return (await repository.git(['symbolic-ref', '-q', 'HEAD'], { allow: [1] })) || null;
}

export async function remoteUrls(repository: Repository): Promise<{ name: string; url: string }[]> {
  const lines = splitOutput(await repository.git(['remote', '-v']));
  return lines.map((line) => {
    const [name = '', url = ''] = line.replace(/ \((fetch|push)\).*$/, '').split('\t');
    return { name, url };
  });
}

/** The branch that work is merged into, as far as the local refs tell. */
export async function defaultBase(repository: Repository): Promise<string | null> {
  const remotes = new Set(['upstream', 'origin', ...(await remoteUrls(repository)).map(({ name }) => name)]);
  const candidates = [
    ...[...remotes].flatMap((remote) =>
      ['HEAD', ...MAIN_BRANCHES].map((name) => `refs/remotes/${remote}/${name}`),
    ),
    ...MAIN_BRANCHES.map((name) => `refs/heads/${name}`),
  ];
  const rows = splitOutput(
    await repository.git(['for-each-ref', '--format=%(refname) %(symref)', ...candidates]),
  );
  const existing = new Map(rows.map((row) => row.split(' ') as [string, string]));
  const found = candidates.find((name) => existing.has(name));
  return found ? shortRef(existing.get(found) || found) : null;
}

/** The files of `tree` that hold any of `texts`, none of which may span lines. */
export async function filesHolding(git: Git, tree: string, texts: string[]): Promise<string[]> {
  if (!texts.length) return [];
  const input = `${texts.join('\n')}\n`;
  const found = await git(['grep', '-I', '-l', '-z', '-F', '-f', '-', tree], { input, allow: [1, 128] });
  return splitOutput(found, '\0').map((name) => name.slice(tree.length + 1));
}

export function shortRef(name: string): string {
  return name.replace(/^refs\/(heads|remotes|tags)\//, '');
}
