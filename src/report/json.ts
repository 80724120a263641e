import { printable } from '../support/text.js';

/** JSON that is safe to print: `JSON.stringify` leaves C1 and bidirectional controls as they are. */
export function renderJson(value: unknown): string {
  return printable(JSON.stringify(value, null, 2));
}
