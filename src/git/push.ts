import { readBlobs } from './blobs.js';
import { isAbsent } from './diff.js';
import { MAIN_BRANCHES, remoteUrls, resolveCommits, shortRef } from './queries.js';
import { independent, rangeOf, type Range } from './range.js';
import type { Repository } from './repository.js';
import { splitOutput } from './run.js';
import type { Scratch } from './scratch.js';

export interface PushedRef {
  localId: string;
  remoteRef: string;
  remoteId: string;
}

export interface Push {
  /** A remote's name, or the URL again. */
  remote: string;
  url: string;
  refs: PushedRef[];
}

export interface PushedRange extends Range {
  /** The remote's names for the tip. */
  refs: string[];
}

/** Reads pre-push's stdin. The local ref is whatever the user typed, spaces included, so fields count from the end. */
export function parsePushedRefs(text: string): PushedRef[] {
  return splitOutput(text).flatMap((line) => {
    const [localId = '', remoteRef = '', remoteId = ''] = line.trim().split(' ').slice(-3);
    return /^[0-9a-f]{40,}$/.test(localId) ? [{ localId, remoteRef, remoteId }] : [];
  });
}

export const publishes = (ref: PushedRef): boolean =>
  !isAbsent(ref.localId) && !ref.remoteRef.startsWith('refs/notes/');

/** Whether git reaches this URL over SSH: `ssh://…` or `host:path`. */
export const isSsh = (url: string): boolean =>
  /^(?:(?:git\+)?ssh(?:\+git)?:\/\/|[^/:]{2,}:(?!\/\/|:))/.test(url);

/** The remote's name, also for a push to its URL; null if it has none. */
export async function remoteName(repository: Repository, { remote, url }: Push): Promise<string | null> {
  if (remote !== url) return remote;
  const plain = (address: string) => address.replace(/(\.git)?\/*$/, '');
  return (await remoteUrls(repository)).find((known) => plain(known.url) === plain(url))?.name ?? null;
}

export async function trackedCommits(
  repository: Repository,
  remotes: string[],
): Promise<{ id: string; ref: string }[]> {
  if (!remotes.length) return [];
  const patterns = remotes.map((name) => `refs/remotes/${name}/`);
  const rows = await repository.git(['for-each-ref', '--format=%(objectname) %(refname)', ...patterns]);
  return splitOutput(rows).map((row) => {
    const [id = '', ref = ''] = row.split(' ');
    return { id, ref };
  });
}

/**
 * The tracking refs that the remote does not contradict. One that has no main branch any more is another
 * repository, as after `git remote set-url`, and none of them says anything about it.
 */
function believable(tracked: { id: string; ref: string }[], name: string | null, refs: PushedRef[]) {
  const prefix = `refs/remotes/${name}/`;
  const gone = new Set(
    refs
      .filter(({ remoteId }) => isAbsent(remoteId))
      .map(({ remoteRef }) => remoteRef.replace('refs/heads/', () => prefix)),
  );
  const replaced = tracked.some(
    ({ ref }) => gone.has(ref) && MAIN_BRANCHES.includes(ref.slice(prefix.length)),
  );
  return tracked.filter(({ ref }) => !gone.has(ref) && !(replaced && ref.startsWith(prefix)));
}

/** Asks a remote of which nothing is known locally. Over SSH that could prompt, so it is not tried. */
async function advertisedCommits(repository: Repository, url: string): Promise<string[]> {
  if (isSsh(url)) return [];
  const env = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GCM_INTERACTIVE: 'never' };
  const rows = await repository
    .git(['ls-remote', '--heads', '--', url], { env, timeoutMs: 5000 })
    .catch(() => '');
  return splitOutput(rows).map((row) => row.split('\t')[0] ?? '');
}

/**
 * What a push makes public, as ranges that do not overlap. Only this remote and `publicRemotes` count as
 * published: a commit that is on a private remote is reviewed the moment that it leaves for another.
 */
export async function pushedRanges(
  repository: Repository,
  scratch: Scratch,
  push: Push,
  { name, publicRemotes }: { name: string | null; publicRemotes: string[] },
): Promise<{ ranges: PushedRange[]; tags: string[]; notes: string[] }> {
  const refs = push.refs.filter(publishes);
  const peeled = refs.some(({ remoteRef }) => !remoteRef.startsWith('refs/heads/'))
    ? resolveCommits(
        repository,
        refs.map((ref) => ref.localId),
      )
    : Promise.resolve(refs.map((ref) => ref.localId));
  const [tips, remembered] = await Promise.all([
    peeled,
    trackedCommits(repository, [...(name ? [name] : []), ...publicRemotes]),
  ]);
  const tracked = believable(remembered, name, push.refs);

  const published = [
    ...push.refs.map((ref) => ref.remoteId).filter((id) => !isAbsent(id)),
    ...tracked.map(({ id }) => id),
  ];
  const known = tracked.some(({ ref }) => ref.startsWith(`refs/remotes/${name}/`));
  if (!known && refs.some((ref) => isAbsent(ref.remoteId)))
    published.push(...(await advertisedCommits(repository, push.url)));

  const ranges: PushedRange[] = [];
  for (const tip of await independent(scratch, [...new Set(tips.filter((id) => id !== null))])) {
    const range = await rangeOf(scratch, tip, published);
    published.push(tip);
    const names = refs.filter((_, index) => tips[index] === tip).map((ref) => ref.remoteRef);
    if (range.commits.length) ranges.push({ ...range, refs: names });
  }

  const tags: string[] = [];
  const annotated = refs.filter(({ localId }, index) => tips[index] && tips[index] !== localId);
  for await (const [, tag] of readBlobs(
    scratch.git,
    annotated.map(({ localId }) => localId),
  )) {
    if (tag.kind === 'text')
      tags.push(
        tag.bytes
          .toString()
          .replace(/^[^]*?(\n\n|$)/, '')
          .trim(),
      );
  }
  const notes = refs
    .filter((_, index) => !tips[index])
    .map(({ remoteRef }) => `${shortRef(remoteRef)} does not point at a commit, and was not reviewed.`);
  return { ranges, tags, notes };
}
