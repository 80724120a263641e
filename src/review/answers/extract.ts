import { isMap, parseJson } from '../../support/values.js';

const MAX_DEPTH = 5;
// Bounds the work on text that is full of braces and holds no JSON.
const MAX_PASSES = 20;

/** Where the object that opens at `start` closes, or -1. */
function objectEnd(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quoted) {
      if (character === '\\') at++;
      else if (character === '"') quoted = false;
    } else if (character === '"') quoted = true;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return -1;
}

/** The JSON values in `text`: all of it, or each object that stands among other words. */
function valuesIn(text: string): unknown[] {
  const whole = parseJson(text.trim().replace(/^```\w*\s|\s```$/g, ''));
  if (whole !== undefined) return [whole];
  const values: unknown[] = [];
  const opening = /\{\s*"/g;
  let wasted = 0;
  for (let match; (match = opening.exec(text)) && wasted < MAX_PASSES * text.length;) {
    const end = objectEnd(text, match.index);
    const value = end < 0 ? undefined : parseJson(text.slice(match.index, end));
    if (value === undefined) wasted += (end < 0 ? text.length : end) - match.index;
    else {
      values.push(value);
      opening.lastIndex = end;
    }
  }
  return values;
}

function search(value: unknown, key: string, depth: number): Record<string, unknown>[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === 'string') {
    return value.includes(key) ? valuesIn(value).flatMap((inner) => search(inner, key, depth + 1)) : [];
  }
  if (isMap(value) && Array.isArray(value[key])) return [value];
  // Neither a CLI's error nor a finding's own text holds the answer.
  if (typeof value !== 'object' || !value || (isMap(value) && (value.is_error === true || 'claim' in value)))
    return [];
  return Object.values(value).flatMap((inner) => search(inner, key, depth + 1));
}

/** Every object in an answer that has a list under `key`: bare, fenced, after a banner or in a CLI's wrapper. */
export function objectsWith(key: string, text: string): Record<string, unknown>[] {
  // An answer that broke off must not be mistaken for a smaller one that it quotes or that came before it.
  const last = text.lastIndexOf(`"${key}"`);
  const opened = last < 0 ? -1 : text.lastIndexOf('{', last);
  if (opened >= 0 && /^\{\s*$/.test(text.slice(opened, last)) && objectEnd(text, opened) < 0) return [];
  const found = valuesIn(text).flatMap((value) => search(value, key, 0));
  const bare = found.length ? undefined : valuesIn(text)[0];
  return Array.isArray(bare) ? [{ [key]: bare }] : found;
}
