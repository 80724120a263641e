import { readingOrder } from '../change/file-kinds.js';
import type { ChangedFile } from '../model/change.js';
import { fileHeading, GAP, lineText, runsOf } from './prompts/code-text.js';

/** A file's diff as a prompt shows it, or one part of a large one. */
export interface Piece {
  path: string;
  heading: string;
  body: string;
}

export const pieceText = ({ heading, body }: Piece): string => `File: ${heading}${body && `\n${body}`}`;
export const sizeOf = ({ heading, body }: Piece): number => heading.length + body.length + 8;

/** Packs items, in order, into as few groups as `limit` allows. An item above the limit stands alone. */
export function pack<T>(items: T[], size: (item: T) => number, limit: number): T[][] {
  const groups: T[][] = [];
  let room = -1;
  for (const item of items) {
    const needed = size(item);
    if (needed > room) {
      groups.push([]);
      room = limit;
    }
    groups.at(-1)?.push(item);
    room -= needed;
  }
  return groups;
}

/** Splits between hunks where it can, and between lines where it must. */
function split(path: string, heading: string, hunks: string[], limit: number): Piece[] {
  const length = (text: string) => text.length + 2;
  const parts = hunks.flatMap((hunk) =>
    hunk.length > limit ? pack(hunk.split('\n'), length, limit).map((lines) => lines.join('\n')) : hunk,
  );
  const bodies = pack(parts, length, limit).map((group) => group.join(`\n${GAP}\n`));
  if (bodies.length < 2) return [{ path, heading, body: bodies[0] ?? '' }];
  return bodies.map((body, index) => ({
    path,
    heading: `${heading}, part ${index + 1} of ${bodies.length}`,
    body,
  }));
}

export function piecesOf(file: ChangedFile, limit: number, wholeText?: string): Piece[] {
  const hunks = runsOf(file, wholeText).map((lines) => lines.map(lineText).join('\n'));
  return split(file.path, fileHeading(file), hunks, limit);
}

/** New work before a backlog, source before tests before prose, and neighbours in the tree next to each other. */
export function inReadingOrder(files: ChangedFile[], backlog: ReadonlySet<string>): ChangedFile[] {
  const ranked = files.map((file) => ({
    file,
    rank: readingOrder(file.path) + (backlog.has(file.path) ? 10 : 0),
  }));
  return ranked
    .sort((a, b) => a.rank - b.rank || (a.file.path < b.file.path ? -1 : 1))
    .map(({ file }) => file);
}

/** Two smaller batches for a model that found one too long; none if it cannot be made smaller. */
export function halve(batch: Piece[]): Piece[][] {
  const [only] = batch;
  const middle = Math.ceil(batch.length / 2);
  if (batch.length > 1) return [batch.slice(0, middle), batch.slice(middle)];
  const parts =
    only && only.body.length > 4000
      ? split(only.path, only.heading, [only.body], only.body.length * 0.6)
      : [];
  return parts.length > 1 ? parts.map((part) => [part]) : [];
}
