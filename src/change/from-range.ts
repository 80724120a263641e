import { parsePatch } from 'diff';
import { introduced, type Sighting } from '../checks/findings.js';
import { Masker } from '../checks/masker.js';
import { scan, type Hit } from '../checks/scan.js';
import { readBlobs, type Blob } from '../git/blobs.js';
import { diffBetween, diffEach, isAbsent, type FileDiff } from '../git/diff.js';
import type { Range } from '../git/range.js';
import { MAX_FILE_BYTES, type Scratch } from '../git/scratch.js';
import type { ChangedFile } from '../model/change.js';
import { UserError } from '../model/errors.js';
import { digest } from '../support/text.js';
import { hasGeneratedHeader, hasGeneratedName, ignoreMatcher, withheld } from './file-kinds.js';
import { hunksOf, noteOn } from './hunks.js';
import type { Draft, Privacy } from './subject.js';

const MAX_SCANNED_BYTES = 1 << 30;

/** A range's diffs: the net one, and each commit's own. */
export interface RangeDiff extends Range {
  net: FileDiff[];
  each: FileDiff[][];
  /** What reviewers get: the net diff, perhaps reaching back over what an earlier push left unread. */
  shown: FileDiff[];
  /** Each file's patch hashes, commit by commit, under its last name. */
  steps: Map<string, string[]>;
}

type Scanned = Map<string, { kind: Blob['kind']; generated: boolean; hits: Hit[] }>;

/** The same for the same edit, wherever in the file it has moved. A merge has no patch: its result stands in. */
export function patchHash({ patch, path, id }: FileDiff): string {
  return patch ? digest(patch.replace(/\n(?:index |similarity index |@@ )[^\n]*/g, '\n')) : digest(path, id);
}

/**
 * A file has steps only if its commits' patches lead, version by version, from its old content to its new. A
 * merge that drops one side's edit shows in no commit's patch, and breaks that chain.
 */
function stepsOf(net: FileDiff[], each: FileDiff[][]): Map<string, string[]> {
  const histories = new Map<string, FileDiff[]>();
  for (const file of each.flat())
    histories.set(file.path, [...(histories.get(file.oldPath ?? file.path) ?? []), file]);
  return new Map(
    net.map(({ path, oldIds: [oldId = ''], id }) => {
      const history = histories.get(path) ?? [];
      const chained = history.every(({ oldIds }, index) => oldIds.includes(history[index - 1]?.id ?? oldId));
      return [path, chained && history.at(-1)?.id === id ? history.map(patchHash) : []];
    }),
  );
}

export async function diffRange(scratch: Scratch, range: Range): Promise<RangeDiff> {
  const { base, tip, commits } = range;
  const [net, own] = await Promise.all([
    diffBetween(scratch, base, tip),
    commits.length > 1
      ? diffEach(
          scratch,
          commits.map(({ id }) => id),
        )
      : null,
  ]);
  const each = own ?? [net];
  return { ...range, net, each, shown: net, steps: stepsOf(net, each) };
}

async function scanBlobs(scratch: Scratch, files: FileDiff[], masker: Masker): Promise<Scanned> {
  const ids = new Set(files.flatMap(({ id, oldIds }) => [id, ...oldIds]).filter((id) => !isAbsent(id)));
  async function* texts() {
    let bytes = 0;
    for await (const [id, blob] of readBlobs(scratch.git, [...ids])) {
      if (blob.kind === 'text' && (bytes += blob.bytes.length) > MAX_SCANNED_BYTES) {
        throw new UserError(
          'The commits touch more than the limit of 1 GB of text. Review a part with "run --target commit:A..B".',
        );
      }
      yield { id, kind: blob.kind, text: blob.kind === 'text' ? blob.bytes.toString() : '' };
    }
  }
  const scanned: Scanned = new Map();
  for await (const [{ id, kind, text }, hits] of scan(texts(), masker.rules)) {
    scanned.set(id, { kind, generated: hasGeneratedHeader(text), hits });
    for (const hit of hits) masker.learn(hit.fragments);
  }
  return scanned;
}

/** What the net diff adds, then what a commit added and a later one took out: that is published too. */
function sightingsIn({ net, each, commits }: RangeDiff, scanned: Scanned): Sighting[] {
  const hitsOf = (id: string) => scanned.get(id)?.hits ?? [];
  const added = (file: FileDiff) => introduced(hitsOf(file.id), file.oldIds.flatMap(hitsOf));
  const atTip = new Map(net.map((file) => [file.path, hitsOf(file.id)]));
  const lasting = net.map((file) => ({ file: file.path, where: null, hits: added(file) }));
  const passing = commits.flatMap(({ id }, index) =>
    (each[index] ?? []).map((file) => ({
      file: file.path,
      where: `commit ${id.slice(0, 7)}, although a later commit takes it out`,
      hits: introduced(added(file), atTip.get(file.path) ?? []),
    })),
  );
  return [...lasting, ...passing];
}

function statusOf(file: FileDiff): ChangedFile['status'] {
  if (file.oldPath) return 'renamed';
  if (isAbsent(file.id)) return 'deleted';
  return file.oldIds.every(isAbsent) ? 'added' : 'modified';
}

function leftOutOf(
  file: FileDiff,
  scanned: Scanned,
  ignored: (path: string) => boolean,
): ChangedFile['leftOut'] {
  const sides = [file.id, ...file.oldIds].flatMap((id) => scanned.get(id) ?? []);
  // A rename shows the old file's lines too.
  const byName = withheld(file.path, ignored) ?? (file.oldPath ? withheld(file.oldPath, ignored) : null);
  if (byName) return byName;
  if (sides[0]?.kind === 'binary') return 'binary';
  // A header that this change adds to a hand-written file excuses nothing.
  if (hasGeneratedName(file.path) || (sides.length && sides.every((side) => side.generated)))
    return 'generated';
  return sides.some(({ kind }) => kind === 'too large') ? 'too large' : null;
}

export async function draftFromRange(scratch: Scratch, diff: RangeDiff, privacy: Privacy): Promise<Draft> {
  const masker = new Masker(privacy);
  const scanned = await scanBlobs(scratch, [...diff.shown, ...diff.net, ...diff.each.flat()], masker);
  const ignored = ignoreMatcher(privacy.ignore);
  const files: ChangedFile[] = [];
  for (const file of diff.shown) {
    const leftOut = leftOutOf(file, scanned, ignored);
    const wasBinary = !leftOut && file.oldIds.some((id) => scanned.get(id)?.kind === 'binary');
    const patch = wasBinary ? await asNewFile(scratch, file) : file.patch;
    const patches = leftOut ? [] : parsePatch(patch);
    files.push({
      path: file.path,
      oldPath: file.oldPath,
      status: statusOf(file),
      note: noteOn(patches, file.oldModes[0], file.mode),
      hunks: hunksOf(patches),
      leftOut,
      hash: patchHash({ ...file, patch }),
      steps: wasBinary ? [] : (diff.steps.get(file.path) ?? []),
    });
  }
  const unscanned = new Set(
    diff.each
      .flat()
      .filter(({ id }) => scanned.get(id)?.kind === 'too large')
      .map(({ path }) => path),
  );
  const notes = [...unscanned].map(
    (path) => `${path} is over the limit of ${MAX_FILE_BYTES >> 20} MB, and was not checked for secrets.`,
  );
  return {
    files,
    commits: diff.commits,
    sightings: sightingsIn(diff, scanned),
    passingPaths: diff.each
      .flat()
      .filter((file) => file.oldPath ?? file.oldIds.every(isAbsent))
      .map(({ path }) => path),
    masker,
    tree: diff.tip,
    notes,
  };
}

/** Git shows no lines for text that replaces a binary file. */
async function asNewFile(scratch: Scratch, file: FileDiff): Promise<string> {
  const lines = (await scratch.git(['cat-file', 'blob', file.id])).split('\n');
  return `@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
}
