import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { applyPatch, structuredPatch } from 'diff';
import writeFileAtomic from 'write-file-atomic';
import { isInside, readCachedJson, writeAtomic } from '../support/files.js';

/** One change to a file that is not ours. Paths are relative to the journal, so a repository can move. */
interface Edit {
  path: string;
  /** Null when the edit created the file. */
  before: string | null;
  after: string;
  /** The topmost directory that the edit created. */
  directory?: string;
}

const journalPath = (owner: string) => join(owner, 'edits.json');
const readJournal = (owner: string) => readCachedJson<Edit[]>(journalPath(owner)) ?? [];

// A file that is not UTF-8 passes through Latin-1, which keeps every byte.
function read(path: string): { text: string | null; encoding: BufferEncoding } {
  if (!existsSync(path)) return { text: null, encoding: 'utf8' };
  const bytes = readFileSync(path);
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return { text: bytes.toString(encoding), encoding };
}

/** Changes someone else's file, and notes in the directory `owner` how to change it back. */
export function editFile(
  owner: string,
  path: string,
  change: (text: string | null) => string,
  { executable = false } = {},
): void {
  const { text: before, encoding } = read(path);
  const after = change(before);
  if (after === before) return;
  // An atomic write would get round a file's being read-only.
  if (before !== null) accessSync(path, constants.W_OK);
  const created = mkdirSync(dirname(path), { recursive: true });
  const edit = { path: relative(owner, path), before, after, directory: created && relative(owner, created) };
  const earlier = readJournal(owner).filter((other) => other.path !== edit.path || other.after !== after);
  writeAtomic(journalPath(owner), JSON.stringify([...earlier, edit]), { durable: true });
  writeFileAtomic.sync(path, after, { encoding, ...(before === null && executable ? { mode: 0o755 } : {}) });
}

export function withLines(text: string | null, ...lines: string[]): string {
  const start = !text || text.endsWith('\n') ? (text ?? '') : `${text}\n`;
  return start + lines.map((line) => `${line}\n`).join('');
}

export function removeIfEmpty(directory: string): void {
  if (existsSync(directory) && readdirSync(directory).length === 0) rmdirSync(directory);
}

function undo(owner: string, { path: name, before, after, directory }: Edit): boolean {
  const path = resolve(owner, name);
  const { text, encoding } = read(path);
  if (text === null || !text.includes('adversarial-review')) return true;
  // A script that has grown since we created it still needs its first line.
  const original = before ?? /^#!.*\n/.exec(after)?.[0] ?? '';
  const reverse = structuredPatch(name, name, after, original, '', '', { context: 0 });
  const restored = text === after ? before : applyPatch(text, reverse);
  if (restored === false) return false;
  if (restored !== null) writeFileAtomic.sync(path, restored, { encoding });
  else rmSync(path);
  for (let up = dirname(path); directory && isInside(resolve(owner, directory), up); up = dirname(up))
    removeIfEmpty(up);
  return true;
}

export function editedFiles(owner: string): string[] {
  return [...new Set(readJournal(owner).map((edit) => resolve(owner, edit.path)))];
}

/** Takes back every edit but those to `keep`; later changes by others stay. Returns the files where it could not. */
export function undoEdits(owner: string, keep: string[] = []): string[] {
  const edits = readJournal(owner).toReversed();
  const isKept = (edit: Edit) => keep.includes(resolve(owner, edit.path));
  const failed = edits.filter((edit) => !isKept(edit) && !undo(owner, edit));
  const kept = edits.filter(isKept).toReversed();
  if (kept.length) writeAtomic(journalPath(owner), JSON.stringify(kept), { durable: true });
  else rmSync(journalPath(owner), { force: true });
  return [...new Set(failed.map((edit) => resolve(owner, edit.path)))];
}
