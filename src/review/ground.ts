import { posix } from 'node:path';
import { numberedLines, type Change, type ChangedFile, type NumberedLine } from '../model/change.js';
import type { Anchor } from '../model/tracked.js';
import { unique } from '../support/values.js';
import { matchesOf, readingsOf, viewOf, type Reading, type View } from './quotes.js';

const EXCERPT_LINES = 6;
// Outside the change, a match wins only where the reviewer's line number points right at it.
const NEAR = 2;

/** Everything that a quote may come from. */
export interface Corpus {
  change: Change;
  changed: Map<string, ChangedFile>;
  /** Whole files of the snapshot, as far as they are loaded. */
  files: ReadonlyMap<string, string>;
  views: Map<string, View[]>;
}

export interface Place {
  file: string | null;
  line: number | null;
  inChange: boolean;
  /** Whether the change adds or removes any of the quoted lines. */
  touched: boolean;
  excerpt: NumberedLine[];
  anchor: Anchor;
}

export function corpusOf(change: Change, files: ReadonlyMap<string, string> = new Map()): Corpus {
  return { change, changed: new Map(change.files.map((file) => [file.path, file])), files, views: new Map() };
}

function cached(corpus: Corpus, key: string, make: () => View[]): View[] {
  if (!corpus.views.has(key)) corpus.views.set(key, make());
  return corpus.views.get(key) ?? [];
}

const plainView = (text: string) =>
  viewOf(text.split(/\r?\n/).map((each, index) => ({ line: index + 1, marker: ' ', text: each })));

/** The new side, the old side, and both as the diff shows them. */
export function diffViews(corpus: Corpus, path: string): View[] {
  return cached(corpus, `diff ${path}`, () => {
    const lines = corpus.changed.get(path)?.hunks.flatMap(numberedLines) ?? [];
    return ['-', '+', ''].map((dropped) => viewOf(lines.filter(({ marker }) => marker !== dropped)));
  });
}

export function fileViews(corpus: Corpus, path: string): View[] {
  const text = corpus.files.get(path);
  return text === undefined ? [] : cached(corpus, `file ${path}`, () => [plainView(text)]);
}

export function textViews(corpus: Corpus): View[] {
  const { title, body, messages } = corpus.change;
  return cached(corpus, 'text', () => [plainView([title ?? '', body ?? '', ...messages].join('\n'))]);
}

/** The repository paths that a model may have meant by `path`. */
export function spellings(path: string | null): string[] {
  if (!path) return [];
  const plain = posix.normalize(path.replaceAll('\\', '/')).replace(/:\d+(?:[-:]\d+)?$/, '');
  return unique([path, plain, plain.replace(/^(?:\/.*?\/room\/)?repo\/|^[ab]\/|^\//, '')]);
}

function anchorOf(corpus: Corpus, file: string, reading: Reading, lines: NumberedLine[]): Anchor {
  const side = (marker: string) =>
    lines.filter((each) => each.marker === marker && each.text.trim()).map(({ text }) => text);
  if (!side('-').length) return { file, pieces: reading, remaining: null };
  if (side('+').length) return { file, pieces: side('+'), remaining: null };
  const [view = viewOf([])] = [...fileViews(corpus, file), ...diffViews(corpus, file)];
  return { file, pieces: side('-'), remaining: matchesOf(view, side('-')).length };
}

/** The best match in one file: in the change if it can be, and nearest to `hint`. */
export function placeIn(
  corpus: Corpus,
  file: string,
  reading: Reading,
  hint: number | null,
  newSideOnly = false,
): Place | null {
  const inDiff = diffViews(corpus, file).slice(0, newSideOnly ? 1 : 3);
  const candidates = [...inDiff, ...fileViews(corpus, file)].flatMap((view) =>
    matchesOf(view, reading).map((indexes) => {
      const lines = indexes.flatMap((index) => view.lines[index] ?? []);
      const [inChange, touched] = [inDiff.includes(view), lines.some(({ marker }) => marker !== ' ')];
      const distance = hint === null ? NEAR + 1 : Math.min(...lines.map(({ line }) => Math.abs(line - hint)));
      const cost =
        distance +
        (touched ? 0 : 0.25) +
        (inChange ? 0 : 0.25) +
        (!touched && distance > NEAR ? (inChange ? 1e6 : 2e6) : 0);
      return { lines, before: view.lines[(indexes[0] ?? 0) - 1], inChange, touched, cost };
    }),
  );
  const [best] = candidates.sort((a, b) => a.cost - b.cost);
  if (!best) return null;
  const { lines, before, inChange, touched } = best;
  const line = lines[0]?.line ?? 1;
  const excerpt = [...(before && line - before.line <= 1 ? [before] : []), ...lines.slice(0, EXCERPT_LINES)];
  return { file, line, inChange, touched, excerpt, anchor: anchorOf(corpus, file, reading, lines) };
}

function placeInText(corpus: Corpus, reading: Reading): Place | null {
  if (!textViews(corpus).some((view) => matchesOf(view, reading).length)) return null;
  return {
    file: null,
    line: null,
    inChange: true,
    touched: true,
    excerpt: [],
    anchor: { file: null, pieces: reading, remaining: null },
  };
}

/** Finds a quote: in the file that was named, else anywhere in the change, else in any loaded file. */
export function locate(
  corpus: Corpus,
  quote: { file: string | null; line?: number | null; evidence: string },
): Place | null {
  const readings = readingsOf(quote.evidence);
  const named = spellings(quote.file);
  const others = unique([...corpus.changed.keys(), ...corpus.files.keys()]).filter(
    (path) => !named.includes(path),
  );
  const similar = others.filter((path) => named.some((name) => path.endsWith(`/${name}`)));
  const rings: (string | null)[][] =
    quote.file === null
      ? [[null], others]
      : [
          [...named, ...similar],
          [...others, null],
        ];
  for (const ring of rings) {
    for (const reading of readings) {
      for (const path of ring) {
        const place =
          path === null ? placeInText(corpus, reading) : placeIn(corpus, path, reading, quote.line ?? null);
        if (place) return place;
      }
    }
  }
  return null;
}
