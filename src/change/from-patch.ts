import { parsePatch, type StructuredPatch } from 'diff';
import { introduced, type Sighting } from '../checks/findings.js';
import { Masker } from '../checks/masker.js';
import { scan, type Hit } from '../checks/scan.js';
import { MAX_DIFF_BYTES, tooLarge } from '../git/diff.js';
import { numberedLines, type ChangedFile } from '../model/change.js';
import { messageOf, UserError } from '../model/errors.js';
import { digest, withPlainNewlines } from '../support/text.js';
import { hasGeneratedName, ignoreMatcher, withheld } from './file-kinds.js';
import { hunksOf, noteOn } from './hunks.js';
import type { Draft, Privacy } from './subject.js';

const MAIL = /^From ([0-9a-f]{40,}) Mon Sep 17 00:00:00 2001$/m;
// Without the whole file, the middle of a key is known only by its shape.
const KEY_BODY = /(?:^[ \t]*[A-Za-z0-9+/]{64,76}\n){2,}(?:[ \t]*[A-Za-z0-9+/]+=*$)?/gm;

/** The commits of a `git format-patch` series, each with its diff. Any other patch is one part with no commit. */
function splitMails(text: string): { commit?: { id: string; message: string }; diff: string }[] {
  const [before = '', ...parts] = text.split(MAIL);
  if (!parts.length) return [{ diff: before }];
  return Array.from({ length: parts.length / 2 }, (_, index) => {
    const [id = '', mail = ''] = parts.slice(index * 2);
    const start = mail.search(/^diff --git /m);
    const [head = ''] = mail.slice(0, start < 0 ? undefined : start).split(/^---$/m);
    const message = head.replace(/^[^]*?^Subject: (\[[^\]]*\] *)?/m, '').trim();
    return { commit: { id, message }, diff: start < 0 ? '' : mail.slice(start) };
  });
}

function parse(diff: string, name: string): StructuredPatch[] {
  // Without prefixes, the parser finds no name for a file that has no hunks.
  const prefixed = diff.replace(
    /^diff --git (?:"(.+)" "\1"|(.+) \2)$/gm,
    (_, quoted?: string, plain?: string) =>
      quoted ? `diff --git "a/${quoted}" "b/${quoted}"` : `diff --git a/${plain} b/${plain}`,
  );
  try {
    const patches = parsePatch(prefixed).filter((patch) => patch.isGit || patch.hunks.length);
    if (patches.every((patch) => patch.newFileName ?? patch.oldFileName)) return patches;
    throw new Error('a part of it names no file');
  } catch (error) {
    // The parser's message goes on to quote the line, which is not masked yet.
    const cause = messageOf(error).replace(/(invalid line|Unknown line \d+).*/s, '$1');
    throw new UserError(`${name} is a damaged patch: ${cause}. Write it again with "git diff".`);
  }
}

function namesOf(patch: StructuredPatch): [oldPath: string | null, path: string | null] {
  // `diff -N` marks a missing file by a date in 1970, or just before it west of Greenwich.
  const exists = (name = '/dev/null', header = '') =>
    name !== '/dev/null' && !/^19(70-01-01|69-12-31)/.test(header);
  const [oldName = '', newName = ''] = [patch.oldFileName, patch.newFileName];
  const tail = (name: string) => name.slice(name.indexOf('/') + 1);
  const prefixed =
    (oldName !== newName && tail(oldName) === tail(newName)) ||
    [oldName, newName].every((name) => oldName !== newName && /^([abciwo]\/|\/dev\/null$)/.test(name));
  const clean = (name: string) => (prefixed ? tail(name) : name).replace(/^\.\//, '');
  return [
    exists(oldName, patch.oldHeader) && !patch.isCreate ? clean(oldName) : null,
    exists(newName, patch.newHeader) && !patch.isDelete ? clean(newName) : null,
  ];
}

function fileOf(patch: StructuredPatch): ChangedFile {
  const [before, after] = namesOf(patch);
  const path = after ?? before ?? '';
  const hunks = hunksOf([patch]);
  const note = noteOn([patch], patch.oldMode, patch.newMode);
  return {
    path,
    oldPath: patch.isRename ? before : null,
    status: patch.isRename ? 'renamed' : !after ? 'deleted' : before ? 'modified' : 'added',
    note,
    hunks,
    leftOut: patch.isBinary ? 'binary' : hasGeneratedName(path) ? 'generated' : null,
    hash: digest(before ?? '', path, note ?? '', hunks.map(({ lines }) => lines.join('\n')).join('\n@@\n')),
    steps: [],
  };
}

/** A series can touch one file several times. */
function joinRepeats(files: ChangedFile[]): ChangedFile[] {
  const byPath = new Map<string, ChangedFile>();
  for (const file of files) {
    const first = byPath.get(file.path);
    const note = 'hunks of several commits, oldest first';
    byPath.set(
      file.path,
      first
        ? { ...first, note, hunks: [...first.hunks, ...file.hunks], hash: digest(first.hash, file.hash) }
        : file,
    );
  }
  return [...byPath.values()];
}

async function sightingsIn(files: ChangedFile[], masker: Masker): Promise<Sighting[]> {
  const sides = files.flatMap(({ path, hunks }) =>
    ['+', '-'].map((dropped) => {
      const lines = hunks.flatMap(numberedLines).filter(({ marker }) => marker !== dropped);
      return { path, isOld: dropped === '+', lines, text: lines.map(({ text }) => text).join('\n') };
    }),
  );
  const sightings: Sighting[] = [];
  let old: Hit[] = [];
  for await (const [{ path, isOld, lines, text }, hits] of scan(sides, masker.rules)) {
    masker.learn(hits.flatMap((hit) => hit.fragments));
    masker.learn(text.match(KEY_BODY)?.flatMap((block) => block.trim().split(/\s+/)) ?? []);
    if (isOld) old = hits;
    else {
      const placed = introduced(hits, old).map((hit) => ({ ...hit, line: lines[hit.line - 1]?.line ?? 1 }));
      sightings.push({ file: path, where: null, hits: placed });
    }
  }
  return sightings;
}

/** Reads what `git diff`, `git format-patch`, `diff -u` or `gh pr diff` wrote. `name` is for messages. */
export async function draftFromPatch(raw: string, name: string, privacy: Privacy): Promise<Draft> {
  if (raw.length > MAX_DIFF_BYTES) throw tooLarge();
  if (raw.slice(0, 20).includes('\0'))
    throw new UserError(`${name} is not UTF-8 text. Write it with "git diff --output FILE".`);
  // eslint-disable-next-line no-control-regex -- colours of `git diff --color`
  const plain = raw.startsWith('\x1b[') ? raw.replace(/\x1b\[[\d;]*m/g, '') : raw;
  // A patch that was saved with other line endings has them on git's own lines too.
  const converted = /^(@@ [^\n]* @@|diff --git [^\n]*)\r$/m.test(plain.slice(0, 1 << 16));
  const lines = !plain.includes('\n')
    ? withPlainNewlines(plain)
    : converted
      ? plain.replaceAll('\r\n', '\n')
      : plain;
  // The parser takes an empty line for an empty line of context, or for nothing, whichever fits.
  const parts = splitMails(lines.replace(/(?<=\n)[ \t]+(?=\n|$)/g, ''));
  if (parts.some(({ diff }) => /^diff --(cc|combined) /m.test(diff))) {
    throw new UserError(`${name} is a combined diff of a merge. Write a plain one with "git diff A B".`);
  }
  if (/^(Only in .+: |Binary files .* differ$)/m.test(lines) && !/^diff --git /m.test(lines)) {
    throw new UserError(
      `${name} names files without their content. Write it with "diff -ruN", and leave binary files out.`,
    );
  }
  const parsed = parts.flatMap(({ diff }) => parse(diff, name)).map(fileOf);
  if (!parsed.length && raw.trim()) {
    throw new UserError(`${name} is not a unified diff. Write it with "git diff" or "diff -u".`);
  }
  const masker = new Masker(privacy);
  const sightings = await sightingsIn(parsed, masker);
  const ignored = ignoreMatcher(privacy.ignore);
  const files = joinRepeats(parsed).map((file) => {
    const leftOut =
      withheld(file.path, ignored) ?? withheld(file.oldPath ?? file.path, ignored) ?? file.leftOut;
    return leftOut ? { ...file, leftOut, hunks: [] } : file;
  });
  return {
    files,
    commits: parts.flatMap(({ commit }) => commit ?? []),
    sightings,
    masker,
    tree: null,
    notes: [],
  };
}
