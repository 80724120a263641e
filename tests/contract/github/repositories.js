import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
export const LOGIN = 'me';

/**
 * What GitHub knows, kept in bare repositories at `root/OWNER/NAME.git`. In their git configuration,
 * `mock.parent` makes one a fork and `mock.private` makes it private.
 */
export function repositories(root) {
  const pulls = [];
  const directory = (name) => join(root, `${name}.git`);
  const git = (name, ...args) =>
    execFileSync('git', ['--git-dir', directory(name), ...args], { env: GIT_ENV, stdio: 'pipe' }).toString();
  const setting = (name, key) => git(name, 'config', '--default', '', key).trim();
  const tip = (name, branch) => git(name, 'rev-parse', '--verify', `refs/heads/${branch}`).trim();

  function describe(nameWithOwner) {
    if (!existsSync(directory(nameWithOwner)))
      throw new Error(`Could not resolve to a Repository with the name '${nameWithOwner}'.`);
    const [login, name] = nameWithOwner.split('/');
    const parent = setting(nameWithOwner, 'mock.parent');
    return {
      id: nameWithOwner,
      name,
      nameWithOwner,
      owner: { login },
      isPrivate: setting(nameWithOwner, 'mock.private') === 'true',
      viewerPermission: 'WRITE',
      defaultBranchRef: { name: git(nameWithOwner, 'symbolic-ref', '--short', 'HEAD').trim() },
      parent: parent ? describe(parent) : null,
    };
  }

  function open({ repositoryId: base, headRefName: label, baseRefName, title, body = '', draft }) {
    const [baseOwner, name] = base.split('/');
    const [headRefName, headOwner = baseOwner] = label.split(':').reverse();
    const head = `${headOwner}/${name}`;
    const [baseRefOid, headRefOid] = [tip(base, baseRefName), tip(head, headRefName)];
    const number = pulls.length + 1;
    git(base, 'fetch', '-q', directory(head), `+refs/heads/${headRefName}:refs/pull/${number}/head`);
    const log = git(base, 'log', '--reverse', '-z', '--format=%s%n%b', `${baseRefOid}..${headRefOid}`);
    const nodes = log
      .split('\0')
      .filter(Boolean)
      .map((message) => {
        const [messageHeadline, ...rest] = message.trim().split('\n');
        return { commit: { messageHeadline, messageBody: rest.join('\n') } };
      });
    pulls.push({
      number,
      base,
      title,
      body,
      baseRefName,
      baseRefOid,
      headRefName,
      headRefOid,
      id: `PR_${number}`,
      url: `http://github.localhost/${base}/pull/${number}`,
      state: 'OPEN',
      isDraft: Boolean(draft),
      isCrossRepository: head !== base,
      headRepositoryOwner: { login: headOwner },
      commits: { nodes },
    });
    return pulls.at(-1);
  }

  function find(base, number) {
    const pull = pulls.find((each) => each.base === base && each.number === number);
    if (!pull) throw new Error(`Could not resolve to a PullRequest with the number of ${number}.`);
    return pull;
  }

  const diff = (pull) => git(pull.base, 'diff', `${pull.baseRefOid}...${pull.headRefOid}`);
  return { pulls, describe, open, find, diff };
}
