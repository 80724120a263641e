// Text from a repository or a model reaches the terminal only through these functions. It is always
// indented and never overruns the width, so it cannot pass for a line of the tool's own.
import picocolors from 'picocolors';
import { printable, shorten } from '../../support/text.js';
import { inline } from '../wording.js';
import { fold } from './columns.js';

export interface TextOptions {
  color: boolean;
  /** Columns. `Infinity` wraps nothing, for a pipe or a file. */
  width: number;
  /** Also shows what is normally folded or cut short. */
  verbose?: boolean;
  /** What happens next, such as "the push goes on". */
  ending?: string;
  /** Ids that were printed in full a moment ago, and get one line each. */
  brief?: string[];
}

export const INDENT = '      ';
const NARROWEST = 40;
const LONGEST_PROSE = 1200;
const LONGEST_CODE = 240;

export const paint = (options: TextOptions) => picocolors.createColors(options.color);

/** A terminal without a size reports a width of zero. */
export const columns = ({ width }: TextOptions) => (width > 0 ? Math.max(width, NARROWEST) : 80);

export function prose(text: string, options: TextOptions): string {
  return options.verbose ? inline(text) : shorten(inline(text), LONGEST_PROSE);
}

/** Wraps text that is already safe. The first row starts with `lead` and the others are indented. */
export function wrap(text: string, options: TextOptions, lead = INDENT): string[] {
  const rows = fold(text, columns(options) - lead.length, columns(options) - INDENT.length);
  return rows.map((row, index) => (index ? INDENT : lead) + row);
}

/** The tool's own phrases, on as few rows as hold them without breaking one. */
export function phrases(parts: (string | null | undefined)[], options: TextOptions): string[] {
  const rows: string[] = [];
  for (const part of parts) {
    if (!part) continue;
    const joined = `${rows.at(-1)} · ${part}`;
    if (rows.length && joined.length <= columns(options)) rows[rows.length - 1] = joined;
    else rows.push(part);
  }
  return rows;
}

/** One line of code, as the rows that fit beside a gutter. */
export function codeRows(text: string, gutter: number, options: TextOptions): string[] {
  const code = printable(text.trimEnd()).replaceAll('\t', '  ').replaceAll('\n', ' ');
  const room = columns(options) - gutter;
  return code ? fold(options.verbose ? code : shorten(code, LONGEST_CODE), room, room) : [''];
}

/** The first `limit` items, and how many more there are. */
export function bounded<T>(items: T[], limit: number, options: TextOptions): { shown: T[]; more: number } {
  const shown = options.verbose ? items : items.slice(0, limit);
  return { shown, more: items.length - shown.length };
}
