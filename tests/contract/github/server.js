// A loopback GitHub for the real gh and git, which reach it as their HTTP proxy. It forwards nothing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import { GIT_ENV, LOGIN, repositories } from './repositories.js';

/** Not a GraphQL engine: it goes by the operation's name, and gh ignores fields that it did not ask for. */
function answer(store, { query, variables }) {
  const operation = /(?:query|mutation)\s+(\w+)/.exec(query)?.[1];
  const name = `${variables?.owner}/${variables?.name ?? variables?.repo}`;
  const viewer = { login: LOGIN };
  switch (operation) {
    case 'UserCurrent':
      return { viewer };
    case 'RepositoryInfo':
      return { repository: store.describe(name) };
    case 'RepositoryNetwork': {
      const asked = [...query.matchAll(/(repo_\d+): repository\(owner: "(.+?)", name: "(.+?)"\)/g)];
      const found = asked.map(([, alias, owner, repository]) => [
        alias,
        store.describe(`${owner}/${repository}`),
      ]);
      return { viewer, ...Object.fromEntries(found) };
    }
    case 'RepositoryFindFork':
      return { repository: { forks: { nodes: [] } } };
    case 'PullRequestTemplates':
      return { repository: { pullRequestTemplates: [] } };
    case 'PullRequestForBranch': {
      const nodes = store.pulls.filter(
        (pull) => pull.base === name && pull.headRefName === variables.headRefName,
      );
      return { repository: { ...store.describe(name), pullRequests: { nodes } } };
    }
    case 'PullRequestByNumber':
      return { repository: { pullRequest: store.find(name, variables.pr_number) } };
    case 'PullRequestCreate':
      return { createPullRequest: { pullRequest: store.open(variables.input) } };
    default:
      throw new Error(`The mock has no operation ${operation}.`);
  }
}

async function serveGit(root, request, url, input) {
  const { stdout } = await execa('git', ['http-backend'], {
    input,
    encoding: 'buffer',
    stripFinalNewline: false,
    extendEnv: false,
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: LOGIN,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    },
  });
  const all = Buffer.from(stdout);
  const end = all.indexOf('\r\n\r\n');
  return [/^content-type: (.*)/im.exec(all.subarray(0, end).toString())[1].trim(), all.subarray(end + 4)];
}

export async function startGitHub(root) {
  const store = repositories(root);

  async function respond(request) {
    const url = new URL(request.url, 'http://github.localhost');
    const body = await buffer(request);
    if (url.pathname.includes('.git/')) return serveGit(root, request, url, body);
    const [, name, number] = /^\/repos\/(.+)\/pulls\/(\d+)$/.exec(url.pathname) ?? [];
    if (name) return ['text/plain; charset=utf-8', store.diff(store.find(name, Number(number)))];
    return ['application/json', JSON.stringify({ data: answer(store, JSON.parse(body)) })];
  }

  const server = createServer(async (request, response) => {
    if (!request.headers.authorization && !request.url.includes('.git/'))
      return response.writeHead(401).end();
    const [type, body] = await respond(request).catch(({ message }) => [
      'application/json',
      JSON.stringify({ errors: [{ message }] }),
    ]);
    response.writeHead(200, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    pulls: store.pulls,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
