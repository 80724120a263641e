import { numberedLines, type ChangedFile, type NumberedLine } from '../../model/change.js';
import type { Finding } from '../../model/finding.js';

// Every line of data in a prompt starts with a number, `-` or `>`, so none can pass for a tag or a label of ours.

const SURROUNDING_LINES = 25;
const WINDOW_LINES = 12;
const MAX_WINDOW_LINE = 500;

export const GAP = '...';

const oneLine = (text: string) => text.replace(/[\r\u2028\u2029]/g, ' ');

export const quoted = (text: string): string =>
  text
    .split('\n')
    .map((line) => `> ${oneLine(line)}`)
    .join('\n');

export const pathText = (path: string): string => (/^[^\p{Cc}"]*$/u.test(path) ? path : JSON.stringify(path));

export function lineText({ line, marker, text }: NumberedLine): string {
  return marker === '-' ? `-${oneLine(text)}` : `${line} ${marker === '+' ? '+' : ''}${oneLine(text)}`;
}

export function fileHeading({ path, oldPath, status, note, leftOut }: ChangedFile): string {
  const facts = [
    oldPath ? `renamed from ${pathText(oldPath)}` : status !== 'modified' && status,
    note,
    leftOut && `${leftOut}, not shown`,
  ];
  const said = facts.filter(Boolean).join(', ');
  return `${pathText(path)}${said && ` (${said})`}`;
}

function unchanged(whole: string[], from: number, to: number): NumberedLine[] {
  const first = Math.max(from, 1);
  return whole
    .slice(first - 1, Math.max(to, 0))
    .map((text, index) => ({ line: first + index, marker: ' ', text }));
}

const linesOf = (text?: string) => text?.replace(/\r?\n$/, '').split(/\r?\n/) ?? [];
const lineAfter = (lines: NumberedLine[]) => (lines.at(-1)?.line ?? 0) + Number(lines.at(-1)?.marker !== '-');

/** A file's hunks as runs of lines. Given the whole file, each has `margin` more lines around it. */
export function runsOf(file: ChangedFile, wholeText?: string, margin = SURROUNDING_LINES): NumberedLine[][] {
  const hunks = file.hunks.map(numberedLines);
  const whole = linesOf(wholeText);
  let shown = 1;
  return hunks.map((lines, index) => {
    if (!whole.length) return lines;
    const [first, next] = [lines[0]?.line ?? 1, lineAfter(lines)];
    const before = unchanged(whole, Math.max(shown, first - margin), first - 1);
    shown = Math.min(next + margin, hunks[index + 1]?.[0]?.line ?? Infinity);
    return [...before, ...lines, ...unchanged(whole, next, shown - 1)];
  });
}

/** The code around a finding, with the change's markers where it has them. */
export function windowText(
  { line, excerpt }: Finding,
  file: ChangedFile | undefined,
  wholeText?: string,
): string {
  if (line === null) return '';
  const [from, to] = [line - WINDOW_LINES, (excerpt.at(-1)?.line ?? line) + WINDOW_LINES];
  const near = (file ? runsOf(file, wholeText, WINDOW_LINES).flat() : []).filter(
    (each) => each.line >= from && each.line <= to,
  );
  // Removed lines all have one number, so a long deletion is cut around the quote.
  const quote = excerpt.find((each) => each.line === line && each.marker !== ' ');
  const at = Math.max(
    near.findIndex((each) => each.line === line && (!quote || each.text === quote.text)),
    0,
  );
  const lines = near.some((each) => each.line === line)
    ? near.slice(Math.max(at - 2 * WINDOW_LINES, 0), at + 3 * WINDOW_LINES)
    : unchanged(linesOf(wholeText), from, to);
  return (lines.length ? lines : excerpt).map((each) => lineText(each).slice(0, MAX_WINDOW_LINE)).join('\n');
}
