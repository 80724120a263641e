import { configValue } from '../git/branch-facts.js';
import { remoteUrls } from '../git/queries.js';
import type { Repository } from '../git/repository.js';

const PREFERRED = ['origin', 'github', 'upstream'];

export interface Remote {
  name: string;
  /** In lower case, like `path`. Null for a remote that is a directory. */
  host: string | null;
  /** `owner/name`. */
  path: string;
}

/** Reads a git URL, or gh's `[HOST/]OWNER/NAME`. */
function locate(address: string): Omit<Remote, 'name'> {
  const parts = address
    .toLowerCase()
    .replace(/^[a-z+]+:\/\/|(\.git)?\/*$/g, '')
    .replace(/^[^/]*@/, '')
    .split(/:\d+\/(?=.+\/)|[:/]/);
  return { host: (parts.length > 2 && parts[0]) || null, path: parts.slice(-2).join('/') };
}

/** The repository's remotes, in the order in which gh considers them. */
export async function listRemotes(repository: Repository): Promise<Remote[]> {
  const onGitHub = ({ host }: Remote) => Number(host === process.env.GH_HOST || !!host?.includes('github'));
  return (await remoteUrls(repository))
    .map(({ name, url }) => ({ name, ...locate(url) }))
    .sort((a, b) => onGitHub(b) - onGitHub(a) || PREFERRED.indexOf(b.name) - PREFERRED.indexOf(a.name));
}

/** The remote of the repository that gets the pull request. `named` is the value of `--repo` or `GH_REPO`. */
export async function baseRemote(
  repository: Repository,
  remotes: Remote[],
  named: string | undefined,
): Promise<Remote | undefined> {
  if (named) {
    const { host, path } = locate(named);
    return remotes.find((remote) => remote.path === path && (!host || remote.host === host));
  }
  for (const remote of remotes) {
    const resolved = await configValue(repository, `remote.${remote.name}.gh-resolved`);
    if (resolved) return resolved === 'base' ? remote : baseRemote(repository, remotes, resolved);
  }
  return remotes[0];
}

/** `--repo` for a call of our own. It is made from the remote, so no command line can point us at another host. */
export function repoArgument(remote: Remote, named: string): string {
  return locate(named).host ? `${remote.host}/${remote.path}` : remote.path;
}
