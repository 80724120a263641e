import type { Role } from '../../backends/types.js';
import { RESPONSES, SEVERITIES, VERDICTS, type Severity, type Turn } from '../../model/finding.js';
import { shorten } from '../../support/text.js';
import { isMap } from '../../support/values.js';
import { objectsWith } from './extract.js';

export const MAX_ITEMS = 200;
const MAX_TEXT = 4000;

export interface Quote {
  file: string | null;
  evidence: string;
}

export interface RawFinding extends Quote {
  severity: Severity;
  line: number | null;
  claim: string;
  suggestion: string | null;
}

/** A verdict or a response. */
export interface RawMove extends Quote {
  finding: string;
  move: Turn['move'];
  reason: string;
  duplicateOf: string | null;
}

export interface RawEdit {
  finding: string;
  file: string;
  find: string;
  replace: string;
}

export interface Answer {
  findings: RawFinding[];
  resolved: (Quote & { finding: string })[];
  moves: RawMove[];
  edits: RawEdit[];
  changelog: string;
  /** What was wrong with each item that was left out. */
  rejected: string[];
}

type Item = Record<string, unknown>;

export const LIST_OF: Record<Role, string> = {
  review: 'findings',
  critique: 'verdicts',
  defend: 'responses',
  fix: 'edits',
};

const OTHER_SEVERITIES = new Map<string, Severity>([
  ['blocker', 'critical'],
  ['p0', 'critical'],
  ['p1', 'high'],
  ['major', 'high'],
  ['error', 'high'],
  ['moderate', 'medium'],
  ['warning', 'medium'],
  ['minor', 'low'],
  ['info', 'low'],
]);

function text(value: unknown): string {
  if (Array.isArray(value)) return text(value.filter((line) => typeof line === 'string').join('\n'));
  return typeof value === 'string' ? value.trim() : '';
}

const label = (value: unknown) =>
  /^\W*F?(\d{1,6})\b/i.exec(typeof value === 'number' ? String(value) : text(value))?.[1]?.replace(/^/, 'F');
const quote = (item: Item): Quote => ({
  file: text(item.file).replace(/^null$/, '') || null,
  evidence: text(item.evidence),
});

// Each reader returns the item, or what is wrong with it.

function finding(item: Item): RawFinding | string {
  const word = text(item.severity).toLowerCase();
  // A claim with a quote is worth more than its label.
  const severity =
    SEVERITIES.find((known) => known === word) ??
    OTHER_SEVERITIES.get(word) ??
    (text(item.evidence) ? 'medium' : undefined);
  if (!text(item.claim)) return 'has no claim';
  if (!severity) return `has no severity of ${SEVERITIES.join(', ')}`;
  const line = typeof item.line === 'number' ? Math.trunc(item.line) : parseInt(text(item.line));
  return {
    ...quote(item),
    severity,
    line: line > 0 ? line : null,
    claim: text(item.claim),
    suggestion: text(item.suggestion) || null,
  };
}

function resolution(item: Item) {
  const about = label(item.finding);
  return about ? { ...quote(item), finding: about } : 'names no finding';
}

const move =
  (field: string, allowed: readonly Turn['move'][]) =>
  (item: Item): RawMove | string => {
    const about = resolution(item);
    const made = allowed.find((known) => known === text(item[field]).toUpperCase().replace(/[- ]/g, '_'));
    if (typeof about === 'string') return about;
    if (!made) return `has no ${field} of ${allowed.join(', ')}`;
    return { ...about, move: made, reason: text(item.reason), duplicateOf: label(item.duplicateOf) ?? null };
  };

function edit({ finding: about, file, find, replace }: Item): RawEdit | string {
  const whole = typeof file === 'string' && typeof find === 'string' && typeof replace === 'string';
  return whole ? { finding: label(about) ?? '', file, find, replace } : 'lacks file, find or replace';
}

function read(role: Role, object: Item): Answer {
  const rejected: string[] = [];
  function list<T extends object>(key: string, reader: (item: Item) => T | string): T[] {
    const items: unknown[] = Array.isArray(object[key]) ? object[key] : [];
    if (items.length > MAX_ITEMS) rejected.push(`"${key}" is cut at the limit of ${MAX_ITEMS} items`);
    return items.slice(0, MAX_ITEMS).flatMap((item, index) => {
      const result = isMap(item) ? reader(item) : 'is not an object';
      if (typeof result !== 'string') return [result];
      rejected.push(`item ${index + 1} of "${key}" ${result}`);
      return [];
    });
  }
  return {
    findings: role === 'review' || role === 'critique' ? list('findings', finding) : [],
    resolved: role === 'review' ? list('resolved', resolution) : [],
    moves: [
      ...(role === 'critique' ? list('verdicts', move('verdict', VERDICTS)) : []),
      ...(role === 'defend' ? list('responses', move('response', RESPONSES)) : []),
    ],
    edits: role === 'fix' ? list('edits', edit) : [],
    changelog: text(object.changelog),
    rejected,
  };
}

const size = ({ findings, moves, edits }: Answer) => findings.length + moves.length + edits.length;

/** Never throws. Returns the answer, or why there is none: silence and bad items alone are never "no findings". */
export function parseAnswer(role: Role, output: string, prompt = ''): Answer | string {
  // A CLI may echo the prompt, with its example and with whatever JSON the diff holds.
  const own =
    prompt && output.length >= prompt.trim().length
      ? output.replaceAll(prompt.trim(), '').replaceAll(JSON.stringify(prompt).slice(1, -1), '')
      : output;
  if (!own.trim()) return 'it was empty';
  const objects = objectsWith(LIST_OF[role], own);
  const answers = (objects.length || role !== 'critique' ? objects : objectsWith('findings', own)).map(
    (object) => read(role, object),
  );
  const answer = answers.findLast(size) ?? answers.at(-1);
  if (!answer) return `it held no complete JSON object with a "${LIST_OF[role]}" list`;
  // An empty list beside a finding that could not be read is not the answer.
  if (
    role === 'review' &&
    !size(answer) &&
    !answer.rejected.length &&
    /"claim\\*"\s*:\s*\\*"(?!\.{3})/.test(own)
  )
    return 'its JSON was not valid';
  return !size(answer) && answer.rejected.length ? answer.rejected.slice(0, 3).join('; ') : answer;
}

/** For after masking, so that no secret is cut in two. */
export const bounded = (words: string): string => shorten(words, MAX_TEXT);
