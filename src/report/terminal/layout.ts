// Text from a repository or a model reaches the terminal only through these functions. It is always
// indented and never overruns the width, so it cannot pass for a line of the tool's own.
import picocolors from 'picocolors';
import { printable, shorten } from '../../support/text.js';
import { inline } from '../wording.js';
import { cut, fold } from './columns.js';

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

/** One line of code, cut to fit after a gutter. */
export function codeLine(text: string, gutter: number, options: TextOptions): string {
  const code = shorten(printable(text).replaceAll('\t', '  ').replaceAll('\n', ' ').trimEnd(), LONGEST_CODE);
  return cut(code, columns(options) - gutter);
}

/** The first `limit` items, and how many more there are. */
export function bounded<T>(items: T[], limit: number, options: TextOptions): { shown: T[]; more: number } {
  const shown = options.verbose ? items : items.slice(0, limit);
  return { shown, more: items.length - shown.length };
}
