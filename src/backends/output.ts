import { parseJson } from '../support/values.js';
import type { Output } from './process.js';

/** A JSON object or array, or null for any other text. */
export function parseObject<T>(text: string): T | null {
  return /^\s*[[{]/.test(text) ? (parseJson<T>(text) ?? null) : null;
}

/** The events in a CLI's output, which is JSON Lines, one object or one array. Other lines are passed over. */
export function parseEvents<T>(text: string): T[] {
  const whole = parseObject<T | T[]>(text);
  const values = whole ? [whole] : text.split('\n').map((line) => parseObject<T | T[]>(line));
  return values.flat().filter((event) => event !== null) as T[];
}

/** The end of what a program printed, without stack frames. Earlier lines may be an echo of the prompt. */
export function lastWords(text: string): string {
  const lines = text.slice(-20_000).split('\n');
  return lines
    .filter((line) => /\w/.test(line) && !/^\s+at |^Node\.js v/.test(line))
    .slice(-3)
    .join(' ')
    .slice(-2000);
}

export function describeExit({ exitCode, stderr }: Output): string {
  const how =
    exitCode === null ? 'killed by a signal' : exitCode === 0 ? 'no answer' : `exit code ${exitCode}`;
  const said = lastWords(stderr);
  return said ? `${how}: ${said}` : how;
}

export function sum<T>(items: T[], count: (item: T) => number | undefined): number {
  return items.reduce((total, item) => total + (count(item) ?? 0), 0);
}

/** The message inside a server's JSON error, which some CLIs pass on whole. */
export function unwrapped(said: string): string {
  const body = parseObject<{ message?: unknown; error?: { message?: unknown } }>(said);
  const message = body?.error?.message ?? body?.message;
  return typeof message === 'string' ? unwrapped(message) : said;
}

/** Whether an answer stops in the middle of its JSON. Some CLIs report hitting the output limit as a success. */
export function breaksOff(answer: string): boolean {
  const start = answer.search(/\{\s*"/);
  // With a proper ending it is at worst badly quoted, which is the parser's business.
  if (start < 0 || /(\]\s*\}|```)\s*$/.test(answer)) return false;
  const structure = answer
    .slice(start)
    .replace(/\\./gs, '')
    .replace(/"[^"]*("|$)/g, '');
  return structure.split('{').length > structure.split('}').length;
}
