import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Masker } from '../checks/masker.js';
import { maskerFor, scan } from '../checks/scan.js';
import { readBlobs } from '../git/blobs.js';
import { filesHolding } from '../git/queries.js';
import { splitOutput, type Git } from '../git/run.js';
import type { Scratch } from '../git/scratch.js';
import { packageText } from '../package-files.js';
import { removeDirectory, temporaryDirectory } from '../support/files.js';
import { digest } from '../support/text.js';
import { unique } from '../support/values.js';
import { belongsInSnapshot, ignoreMatcher } from './file-kinds.js';
import type { Privacy } from './subject.js';

/** One `ls-tree` row: `mode type id<TAB>path`, in latin1 so that any path's bytes survive. */
type Row = string;

const pathOf = (row: Row) => Buffer.from(row.slice(row.indexOf('\t') + 1), 'latin1').toString();
const idOf = (row: Row) => row.slice(12, row.indexOf('\t'));

/** Index lines that put `rows` in the snapshot: filtered, and with masked copies in place of the originals. */
async function entriesFor(
  git: Git,
  rows: Row[],
  holders: ReadonlySet<string>,
  privacy: Privacy,
  signal?: AbortSignal,
): Promise<[Row, string][]> {
  const ignored = ignoreMatcher(privacy.ignore);
  const wanted = rows.filter((row) => row.startsWith('100') && belongsInSnapshot(pathOf(row), ignored));
  async function* texts() {
    let index = 0;
    for await (const [, blob] of readBlobs(git, wanted.map(idOf))) {
      signal?.throwIfAborted();
      const row = wanted[index++] ?? '';
      if (blob.kind === 'text') yield { row, text: blob.bytes.toString() };
    }
  }
  const copies = temporaryDirectory();
  const masked: Row[] = [];
  const entries = new Map<Row, string>();
  for await (const [{ row, text }, hits] of scan(texts(), privacy)) {
    const safe = hits.length || holders.has(pathOf(row)) ? maskerFor(privacy, hits).mask(text) : text;
    if (safe === text) entries.set(row, idOf(row));
    else writeFileSync(join(copies, String(masked.push(row))), safe);
  }
  if (masked.length) {
    const input = masked.map((_, index) => `${join(copies, String(index + 1))}\n`).join('');
    const ids = splitOutput(await git(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input }));
    masked.forEach((row, index) => entries.set(row, ids[index] ?? ''));
  }
  removeDirectory(copies);
  return [...entries];
}

/** Rows of `rows` that `others` lacks. Both are in git's order, so most of the two lists is skipped unhashed. */
function difference(rows: Row[], others: Row[]): [added: Row[], removed: Row[]] {
  const [added, removed]: [Row[], Row[]] = [[], []];
  const name = (row?: Row) => (row === undefined ? '\uffff' : row.slice(row.indexOf('\t')));
  for (let a = 0, b = 0; a < rows.length || b < others.length;) {
    if (rows[a] === others[b]) [a, b] = [a + 1, b + 1];
    else if (name(others[b]) <= name(rows[a])) removed.push(others[b++] ?? '');
    else added.push(rows[a++] ?? '');
  }
  return [added, removed];
}

async function update(
  slot: string,
  repo: string,
  scratch: Scratch,
  tree: string,
  privacy: Privacy,
  signal?: AbortSignal,
) {
  signal?.throwIfAborted();
  const manifest = join(slot, 'manifest');
  const rules = digest(JSON.stringify({ ...privacy, known: [] }), packageText('package.json'));
  const [storedRules, ...stored] = existsSync(manifest)
    ? splitOutput(readFileSync(manifest, 'latin1'), '\0')
    : [];
  // The manifest is absent while files change, so an interrupted update is followed by a full one.
  rmSync(manifest, { force: true });
  if (storedRules !== rules) {
    stored.length = 0;
    for (const name of ['index', 'objects']) rmSync(join(slot, name), { recursive: true, force: true });
  }
  rmSync(join(slot, 'index.lock'), { force: true });
  // `clean` would leave it, and no tree holds it.
  rmSync(join(repo, '.git'), { recursive: true, force: true });
  for (const directory of [repo, join(slot, 'objects')]) mkdirSync(directory, { recursive: true });
  const git = scratch.gitAt(repo, {
    GIT_WORK_TREE: repo,
    GIT_INDEX_FILE: join(slot, 'index'),
    GIT_OBJECT_DIRECTORY: join(slot, 'objects'),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(scratch.directory, 'objects')),
  });

  const [listing, holders] = await Promise.all([
    git.bytes(['ls-tree', '-r', '-z', '--full-tree', tree]).then((bytes) => bytes.toString('latin1')),
    filesHolding(scratch.git, tree, privacy.known?.filter(({ length }) => length >= 8) ?? []),
  ]);
  const rows = splitOutput(listing, '\0');
  const [changed, removed] = difference(rows, stored);
  // An unchanged file may hold a secret that only this change gave away.
  const again = new Set(holders);
  const added = again.size ? unique([...changed, ...rows.filter((row) => again.has(pathOf(row)))]) : changed;
  const { mask } = new Masker({ ...privacy, known: [] });
  const line = (mode: string, id: string, row: Row) => {
    const path = pathOf(row);
    const shown =
      mask(path) === path ? row.slice(row.indexOf('\t') + 1) : Buffer.from(mask(path)).toString('latin1');
    return `${mode} ${id}\t${shown}\0`;
  };
  const lines = [
    ...removed.map((row) => line('0', '0'.repeat(tree.length), row)),
    ...(await entriesFor(git, added, again, privacy, signal)).map(([row, id]) => line('100644', id, row)),
  ];
  if (lines.length)
    await git(['update-index', '-z', '--index-info'], { input: Buffer.from(lines.join(''), 'latin1') });
  // These also undo whatever an earlier reviewer wrote or left.
  await git(['clean', '-ffdxq']);
  await git(['checkout-index', '--all', '--force', '-u']);
  writeFileSync(manifest, `${rules}\0${listing}`, 'latin1');
}

/**
 * Makes `repo` hold the files of `tree` that reviewers may see, masked. `slot` remembers what it held before,
 * so that only what changed is scanned and written. Nothing unmasked is ever written there.
 */
export async function updateSnapshot(...args: Parameters<typeof update>): Promise<void> {
  try {
    await update(...args);
  } catch {
    // A damaged slot: the failed attempt removed its manifest, so this one starts afresh.
    await update(...args);
  }
}
