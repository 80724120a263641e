import { stripVTControlCharacters } from 'node:util';
import { printable, shorten } from '../support/text.js';
import { withoutCredentials } from './environment.js';
import type { Failure, FailureKind } from './types.js';

/** Carries a failure from inside an adapter to `ask`, which turns it into a reply. */
export class Failed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.reason);
  }
}

/** What a program or a server said, as one short line that is safe to print. */
export function oneLine(text: string): string {
  const plain = withoutCredentials(stripVTControlCharacters(text)).replace(/\s+/g, ' ').trim();
  return printable(shorten(plain, 240)).replace(/\.$/, '');
}

export function failure(kind: FailureKind, reason: string): Failure {
  return { kind, reason };
}

// The first match wins: a quota message can mention tokens or a login, and any message a URL or a port.
const BY_WORDS: [FailureKind, RegExp][] = [
  [
    'too-long',
    /(prompt|input) is too long|context.(window|length|size)|prompt budget|input.too.large|input token count.*exceeds|too many tokens in/i,
  ],
  [
    'quota',
    /quota|rate.?limit|usage.limit|hit your .{0,30}limit|credit balance|too many requests|has been exhausted/i,
  ],
  [
    'logged-out',
    /not (logged|signed) in|unauthori[sz]ed|authenticat|auth method|authorization is required|(invalid|incorrect|missing) api.key|api.key (is )?(not valid|is missing)|(log|sign) ?in again|\/login/i,
  ],
  [
    'unreachable',
    /ECONN|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|ETIMEDOUT|fetch failed|connection (refused|failed|error)|(could not|cannot|unable to) connect|error sending request/i,
  ],
  ['server', /overloaded|at capacity|high demand|internal (server )?error|service unavailable|bad gateway/i],
  [
    'incompatible',
    /(unknown|unexpected|unrecognized) (option|argument|configuration field|subcommand|variant)|invalid value/i,
  ],
];

/** What kind of trouble an error message, and the HTTP status behind it if any, describe. */
export function kindOf(message: string, status?: number | null): FailureKind {
  status ??= Number(/\b(?:status|HTTP|error):? (\d{3})\b/i.exec(message)?.[1]);
  if (status === 401) return 'logged-out';
  if (status === 402 || status === 429) return 'quota';
  if (status === 413) return 'too-long';
  const byWords = BY_WORDS.find(([, pattern]) => pattern.test(message))?.[0];
  if (status >= 500 && status < 600) return byWords === 'too-long' ? byWords : 'server';
  return byWords ?? (status === 403 ? 'logged-out' : 'failed');
}

/** What to do about a kind of failure, where a backend knows better than the general advice. */
export type Advice = Partial<Record<FailureKind, string>>;

const WORDING: Partial<Record<FailureKind, [cause: string, wayOut: string]>> = {
  missing: ['not found', 'Install it.'],
  'logged-out': ['not logged in', 'Log in again.'],
  quota: ['quota or rate limit reached', ''],
  server: ['server error', 'Try again later.'],
  unreachable: ['unreachable', 'Check the network, the proxy and the address.'],
  incompatible: ['incompatible version', 'Update it and adversarial-review.'],
  'too-long': ['prompt too long', 'Review a smaller change, or choose a model with a larger context.'],
};

/** A failure in our words, around the backend's own. */
export function explain(kind: FailureKind, said: string, advice: Advice = {}): Failure {
  const [cause, wayOut] = WORDING[kind] ?? ['failed', ''];
  return failure(kind, `${cause}: ${oneLine(said)}. ${advice[kind] ?? wayOut}`.trim());
}

export const EMPTY = failure('failed', 'gave an empty answer. Try again, or choose another model.');
// Reported as too long so that the change is split: half of it needs a shorter answer.
export const CUT_OFF = failure(
  'too-long',
  "its answer was cut off at the model's output limit. Review a smaller change.",
);
