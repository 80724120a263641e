import type { NumberedLine } from '../model/change.js';
import { unique } from '../support/values.js';

const MAX_MATCHES = 200;

export const squeeze = (text: string): string => text.replace(/\s+/g, '');

/** Lines, searchable without regard to whitespace. */
export interface View {
  lines: NumberedLine[];
  text: string;
  /** Where each line ends in `text`. */
  ends: number[];
}

export function viewOf(lines: NumberedLine[]): View {
  const squeezed = lines.map(({ text }) => squeeze(text));
  let end = 0;
  return { lines, text: squeezed.join(''), ends: squeezed.map(({ length }) => (end += length)) };
}

/** A way to read a quote: pieces that must follow each other, each of which may span lines. */
export type Reading = string[];

const PREFIXES = [
  /^/,
  // A diff's marker.
  /^\s*[+-]/,
  // A line number as our prompts, `grep -n`, `cat -n` or an editor write it, with or without a marker.
  /^\s*(?:[+-]?\s*L?\d+(?:\s*[:|│→]\s*[+-]?|\s*[+-]|\s|$)|[+->])/,
];

// `}` and `if` are everywhere, and prove nothing.
const isTelling = (text: string) => squeeze(text).length >= 3 && /[\p{L}\p{N}]/u.test(text);

/** The ways in which a quote may have been meant, the most literal first. */
export function readingsOf(quote: string): Reading[] {
  const unwrapped = quote
    .trim()
    .replace(/^```[^\n]*\n([^]*?)\n?```$|^`+([^]*?)`+$|^["“]([^]*)["”]$/, '$1$2$3');
  const texts = unique([quote, unwrapped]).flatMap((text) =>
    PREFIXES.map((prefix) =>
      text
        .split('\n')
        .map((line) => line.replace(prefix, ''))
        .join('\n'),
    ),
  );
  const whole = unique(texts).filter(isTelling);
  // Lines that were left out, with or without an ellipsis.
  const gapped = whole
    .map((text) => text.split(/\n|\.{3}|…/).filter(isTelling))
    .filter((pieces, index) => pieces.length && pieces[0] !== whole[index]);
  return [...whole.map((text) => [text]), ...gapped];
}

function lineAt({ ends }: View, offset: number): number {
  let [low, high] = [0, ends.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ends[middle] ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Each place where `reading` stands, as the indexes of the lines that it covers. */
export function matchesOf(view: View, reading: Reading): number[][] {
  const pieces = reading.map(squeeze).filter(Boolean);
  const matches: number[][] = [];
  for (let from = 0; pieces.length && matches.length < MAX_MATCHES;) {
    const covered = new Set<number>();
    let at = from;
    for (const [index, piece] of pieces.entries()) {
      const start = view.text.indexOf(piece, at);
      if (start < 0) return matches;
      at = start + piece.length;
      if (index === 0) from = at;
      for (let line = lineAt(view, start); line <= lineAt(view, at - 1); line++) covered.add(line);
    }
    matches.push([...covered]);
  }
  return matches;
}
