import { readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { Place } from '../config/place.js';
import type { Project } from '../config/project.js';
import { remoteUrls } from '../git/queries.js';
import { UserError } from '../model/errors.js';
import { isInside } from '../support/files.js';
import { readUpTo } from '../support/streams.js';

export const expandHome = (path: string): string => path.replace(/^~(?=\/|$)/, homedir());

function real(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/**
 * Reads a file that will be sent to reviewers; `-` is stdin. An agent may be choosing the path, so it must
 * lead, after links, into the repository or a temporary directory.
 */
export async function readInput(
  project: Project,
  flag: string,
  path: string,
  maxBytes: number,
): Promise<string> {
  const oversize = new UserError(
    `${flag}: ${path} is larger than the limit of ${maxBytes >> 20} MB. Pass a smaller part.`,
  );
  if (path === '-') return new TextDecoder().decode(await readUpTo(maxBytes, process.stdin, () => oversize));
  const file = real(resolve(path)) ?? real(resolve(project.cwd, path));
  if (!file || !statSync(file).isFile())
    throw new UserError(`${flag}: there is no file ${path}. Check the path, or pass - for stdin.`);
  const roots = [project.repository?.root ?? project.cwd, tmpdir(), '/tmp', process.env.RUNNER_TEMP];
  if (!roots.some((root) => root && isInside(real(root) ?? root, file))) {
    throw new UserError(
      `${flag}: ${path} is outside the repository and the temporary directory. Copy it into one of them.`,
    );
  }
  if (statSync(file).size > maxBytes) throw oversize;
  return new TextDecoder().decode(readFileSync(file));
}

/** Whether the project's `private_repos` lists a place, by path or by a remote's `owner/name` or URL. */
export async function isPrivateCheckout(
  project: Project,
  { cwd, repository }: Place = project,
): Promise<boolean> {
  const { config } = project;
  if (!config.private_repos.length) return false;
  const home = project.repository?.mainRoot ?? project.cwd;
  const here = [cwd, repository?.mainRoot ?? cwd].map((path) => real(path) ?? path);
  const paths = config.private_repos.flatMap((entry) => real(resolve(home, expandHome(entry))) ?? []);
  if (paths.some((path) => here.some((place) => isInside(path, place)))) return true;

  const slug = (address: string) =>
    `/${address
      .toLowerCase()
      .replace(/^\w+:\/\/|^[^/]*@/g, '')
      .replace(/^[^/]*@/, '')
      .replace(':', '/')
      .replace(/(\.git)?\/*$/, '')}`;
  const remotes = repository ? await remoteUrls(repository) : [];
  return remotes.some(({ url }) => config.private_repos.some((entry) => slug(url).endsWith(slug(entry))));
}
