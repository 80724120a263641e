import { hasGeneratedHeader } from '../change/file-kinds.js';
import { introduced } from '../checks/findings.js';
import { MASK, type Masker } from '../checks/masker.js';
import { scan, type Hit } from '../checks/scan.js';
import type { RawEdit } from '../review/answers/parse.js';
import { splice, withLineFeeds, type Splice } from './file-text.js';

export const REFUSALS = {
  'unknown-finding': 'it names no finding that the fixer was given',
  'outside-change': 'the file is not part of the change',
  'not-editable': 'the file is deleted, a link, a submodule or withheld from models',
  'not-found': 'the text to replace is not in the file',
  ambiguous: 'the text to replace is in the file more than once',
  masked: 'it touches masked text',
  'no-change': 'it changes nothing',
  encoding: "the new text does not fit the file's encoding",
  unpublishable: 'it adds something that the built-in checks forbid',
  unreviewable: 'it marks the file as generated, so that nobody would review it',
} as const;

export type Refusal = keyof typeof REFUSALS;

const plain = (text: string) => text.replace(/\r+(?=\n|$)/g, '');

function maskedSpans(text: string, masker: Masker): Splice[] {
  return masker
    .patterns()
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: found }));
}

/** Matches inside masked text do not count: what happens to an edit must tell its author nothing about a secret. */
function locate(text: string, find: string, masked: Splice[]): number | Refusal {
  const visible: number[] = [];
  for (let at = -1; visible.length < 2 && (at = text.indexOf(find, at + 1)) >= 0;) {
    if (!masked.some(({ start, end }) => start < at + find.length && at < end)) visible.push(at);
  }
  if (visible.length > 1) return 'ambiguous';
  return visible[0] ?? (text.includes(find) ? 'masked' : 'not-found');
}

function fitsEncoding(text: string, { find, replace }: Pick<RawEdit, 'find' | 'replace'>): boolean {
  if (!find.isWellFormed() || !replace.isWellFormed() || replace.includes('\0')) return false;
  // The encoding of a file that is not UTF-8 is unknown, beyond ASCII and what it already holds.
  return text.isWellFormed() || (replace.match(/\P{ASCII}/gu) ?? []).every((each) => text.includes(each));
}

/** A secret is known by what stands around it, so an edit beside one could reveal it to the next reviewer. */
async function harmOf(before: string, after: string, masker: Masker): Promise<Refusal | null> {
  const hits: Hit[][] = [];
  for await (const [, found] of scan([{ text: before }, { text: after }], masker.rules)) hits.push(found);
  const [old = [], now = []] = hits;
  const hidden = (text: string, found: Hit[]) =>
    JSON.stringify([
      maskedSpans(text, masker).map((span) => span.text),
      found.flatMap((hit) => hit.fragments),
    ]);
  if (hidden(before, old) !== hidden(after, now)) return 'masked';
  const marks = (found: Hit[]) => found.filter(({ kind }) => kind === 'bidi' || kind === 'conflict marker');
  if (introduced(marks(now), old).length) return 'unpublishable';
  return hasGeneratedHeader(after) && !hasGeneratedHeader(before) ? 'unreviewable' : null;
}

/** What an edit does to a file's text, or why it may not be made. */
export async function checkEdit(
  file: string,
  edit: Pick<RawEdit, 'find' | 'replace'>,
  masker: Masker,
): Promise<Splice | Refusal> {
  const [text, find, replace] = [withLineFeeds(file), plain(edit.find), plain(edit.replace)];
  if (find.includes(MASK) || replace.includes(MASK)) return 'masked';
  if (!find) return 'not-found';
  if (!fitsEncoding(text, { find, replace })) return 'encoding';
  const start = locate(text, find, maskedSpans(text, masker));
  if (typeof start === 'string') return start;
  if (find === replace) return 'no-change';
  const made = { start, end: start + find.length, text: replace };
  return (await harmOf(text, splice(text, made), masker)) ?? made;
}
