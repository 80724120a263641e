// What git would tell a pre-push hook, worked out from local refs: asking the remote could prompt or hang.
import { UserError } from '../model/errors.js';
import { configValue, configValues, currentBranchName } from './branch-facts.js';
import type { PushArguments } from './push-arguments.js';
import type { Repository } from './repository.js';
import { splitOutput } from './run.js';

export interface PlannedRef {
  localRef: string;
  localId: string;
  remoteRef: string;
  /** All zeros if the remote is not known to have the ref. */
  remoteId: string;
}

type Pair = [source: string, destination: string];

async function defaultRemote(repository: Repository, branch: string | null): Promise<string> {
  for (const key of [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`]) {
    const remote = await configValue(repository, key);
    if (remote) return remote;
  }
  const remotes = splitOutput(await repository.git(['remote']));
  return (remotes.length === 1 && remotes[0]) || 'origin';
}

async function refspecsOf(
  repository: Repository,
  push: PushArguments,
  remote: string,
  branch: string | null,
) {
  const named = [
    ...push.refspecs,
    ...(push.branches ? ['refs/heads/*'] : []),
    ...(push.tags ? ['refs/tags/*'] : []),
  ];
  if (named.length) return named;
  const configured = await configValues(repository, `remote.${remote}.push`);
  if (configured.length) return configured;
  const rule = await configValue(repository, 'push.default');
  if (rule === 'matching') return [':'];
  if (rule === 'nothing' || !branch) return [];
  const upstream = rule === 'upstream' && (await configValue(repository, `branch.${branch}.merge`));
  return [upstream ? `HEAD:${upstream}` : 'HEAD'];
}

/** The local refs that `source`, which may hold one star, stands for, each with its destination. */
function matches(source: string, destination: string, names: string[]): Pair[] {
  const [start = '', end] = source.split('*');
  if (end === undefined) return names.includes(source) ? [[source, destination]] : [];
  return names
    .filter((name) => name.startsWith(start) && name.endsWith(end))
    .map((name) => [
      name,
      destination.replace('*', () => name.slice(start.length, name.length - end.length)),
    ]);
}

export async function planPush(repository: Repository, push: PushArguments) {
  const branch = await currentBranchName(repository);
  const remote = push.remote ?? (await defaultRemote(repository, branch));
  const url =
    (await repository.git(['remote', 'get-url', '--push', '--', remote], { allow: [2, 128] })) || remote;
  const rows = splitOutput(
    await repository.git(['for-each-ref', '--format=%(refname) %(objectname) %(*objectname)']),
  );
  const refs = new Map(
    rows.map((row) => row.split(' ')).map(([name = '', id = '', target]) => [name, { id, target }]),
  );
  const names = [...refs.keys()];
  const tracked = (name: string) => refs.get(name.replace('refs/heads/', () => `refs/remotes/${remote}/`));

  function expand(refspec: string): Pair[] {
    if (refspec === ':')
      return matches('refs/heads/*', 'refs/heads/*', names).filter(([name]) => tracked(name));
    const [source = '', destination] = refspec.split(':');
    if (!source || source.startsWith('^')) return [];
    if (source.includes('*')) return matches(source, destination ?? source, names);
    const head = branch && ['HEAD', '@'].includes(source) ? `refs/heads/${branch}` : source;
    const full = [head, `refs/tags/${head}`, `refs/heads/${head}`].find((name) => refs.has(name)) ?? head;
    if (!destination || destination.startsWith('refs/')) return [[full, destination || full]];
    return [[full, `refs/${full.startsWith('refs/tags/') ? 'tags' : 'heads'}/${destination}`]];
  }

  const refspecs = (await refspecsOf(repository, push, remote, branch)).map((each) =>
    each.replace(/^\+/, ''),
  );
  const excluded = refspecs.flatMap((each) =>
    each.startsWith('^') ? matches(each.slice(1), '', names) : [],
  );
  const planned: PlannedRef[] = [];
  async function add([localRef, remoteRef]: Pair) {
    const localId =
      refs.get(localRef)?.id ??
      (await repository.git(['rev-parse', '-q', '--verify', '--end-of-options', localRef], {
        allow: [1, 128],
      }));
    if (!localId) throw new UserError(`"${localRef}" is not in this repository.`);
    const remoteId =
      (remoteRef.startsWith('refs/heads/') && tracked(remoteRef)?.id) || '0'.repeat(localId.length);
    const isNew = localId !== remoteId && !planned.some((each) => each.remoteRef === remoteRef);
    if (isNew && !excluded.some(([name]) => name === localRef))
      planned.push({ localRef, localId, remoteRef, remoteId });
  }
  for (const pair of refspecs.flatMap(expand)) await add(pair);

  if (planned.length && (push.followTags ?? (await configValue(repository, 'push.followTags')) === 'true')) {
    const tips = planned.map(({ localId }) => localId);
    const fresh = new Set(
      splitOutput(await repository.git(['rev-list', ...tips, '--not', `--remotes=${remote}`])),
    );
    for (const [name, { target }] of refs) if (target && fresh.has(target)) await add([name, name]);
  }
  return { remote, url, refs: planned };
}

/** In the form of a pre-push hook's input. */
export function refLines(refs: PlannedRef[]): string {
  return refs.map((ref) => `${ref.localRef} ${ref.localId} ${ref.remoteRef} ${ref.remoteId}\n`).join('');
}
