import { parsePushArguments, type PushArguments } from '../../git/push-arguments.js';
import { parseCreateArguments, type CreateArguments } from '../../github/create-arguments.js';
import { within, type Invocation } from './shell.js';
import { UNKNOWN } from './shell-words.js';

/** git commands that change neither a local branch, a tag, a remote nor what is checked out. */
const LEAVES_REFS_ALONE = new Set([
  ...['add', 'blame', 'cat-file', 'check-ignore', 'cherry', 'clean', 'describe', 'diff', 'diff-tree'],
  ...['for-each-ref', 'grep', 'log', 'ls-files', 'ls-remote', 'ls-tree', 'merge-base', 'mv', 'push', 'fetch'],
  ...['restore', 'rev-list', 'rev-parse', 'rm', 'shortlog', 'show', 'show-ref', 'stash', 'status', ''],
]);
const ONLY_LISTS =
  /^(branch|tag|remote)( (-[alrv]+|--list|--show-current))*$|^remote (get-url|show) |^config --get/;
const OTHER_MOVERS = /^(gh (pr checkout|repo (sync|fork|set-default))|(npm|pnpm|yarn) version|jj|gt)\b/;
const GIT_OPTIONS_WITH_VALUE = ['-C', '-c', '--git-dir', '--work-tree', '--namespace', '--config-env'];

/** A push or a pull request in a command line. */
export type Publication = Invocation & {
  /** An earlier command of the line that changes what will be published, such as `git commit`. */
  after: string | null;
} & ({ kind: 'push'; push: PushArguments } | { kind: 'pull-request'; create: CreateArguments });

/** Splits off git's own options. One that sends git elsewhere, or changes how it pushes, hides the directory. */
function gitCommand(invocation: Invocation): { cwd: string; args: string[] } {
  const args = invocation.words.slice(1);
  let cwd = 'GIT_DIR' in invocation.env ? UNKNOWN : invocation.cwd;
  while (args[0]?.startsWith('-')) {
    const option = args.shift() ?? '';
    const value = GIT_OPTIONS_WITH_VALUE.includes(option) ? (args.shift() ?? '') : '';
    if (option === '-C') cwd = within(cwd, value);
    if (option.startsWith('--git-dir') || (option === '-c' && /^(push|remote|branch)\./i.test(value)))
      cwd = UNKNOWN;
  }
  return { cwd, args };
}

export function publicationsIn(invocations: Invocation[]): Publication[] {
  const found: Publication[] = [];
  let after: string | null = null;
  for (const invocation of invocations) {
    const [program, ...rest] = invocation.words;
    if (program === 'git') {
      const { cwd, args } = gitCommand(invocation);
      const [command = ''] = args;
      const push = command === 'push' && parsePushArguments(args.slice(1));
      if (push) found.push({ ...invocation, cwd, after, kind: 'push', push });
      if (!LEAVES_REFS_ALONE.has(command) && !ONLY_LISTS.test(args.join(' '))) after ??= `git ${command}`;
    }
    const create = program === 'gh' && parseCreateArguments(rest);
    if (create && !create.switches.has('help') && !create.switches.has('dry-run'))
      found.push({ ...invocation, after, kind: 'pull-request', create });
    after ??= OTHER_MOVERS.exec(invocation.words.join(' '))?.[0] ?? null;
  }
  return found;
}
