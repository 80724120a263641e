// Fits coloured text into terminal columns. wrap-ansi does this too, but takes 30 ms to load on every push.
import { eastAsianWidth } from 'get-east-asian-width';

// eslint-disable-next-line no-control-regex
const CELL = /\x1b\[\d+m|./gsu;

function cellWidth(cell: string): number {
  if (cell.startsWith('\x1b') || /\p{M}/u.test(cell)) return 0;
  return eastAsianWidth(cell.codePointAt(0)!);
}

const cellsOf = (text: string) => text.match(CELL) ?? [];

/** How many of the cells from `start` on fit into `room` columns. */
function fitting(cells: string[], start: number, room: number): number {
  let end = start;
  while (end < cells.length && (room -= cellWidth(cells[end]!)) >= 0) end++;
  return end - start;
}

/** Breaks text into rows, at spaces where it can. */
export function fold(text: string, firstRoom: number, room: number): string[] {
  const cells = cellsOf(text);
  const rows: string[] = [];
  for (let start = 0; start < cells.length;) {
    let end = start + fitting(cells, start, rows.length ? room : firstRoom);
    const space = cells.slice(start, end + 1).lastIndexOf(' ');
    if (end < cells.length && space > 0) end = start + space;
    rows.push(cells.slice(start, end).join('').trimEnd());
    for (start = end; cells[start] === ' ';) start++;
  }
  return rows;
}

/** Uncoloured text on one row. */
export function cut(text: string, room: number): string {
  const cells = cellsOf(text);
  if (fitting(cells, 0, room) === cells.length) return text;
  return `${cells.slice(0, fitting(cells, 0, room - 1)).join('')}…`;
}
