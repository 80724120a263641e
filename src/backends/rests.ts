import { join } from 'node:path';
import { cacheDirectory } from '../support/directories.js';
import { readCachedJson, writeAtomic } from '../support/files.js';
import { shellQuote } from '../support/text.js';
import { resetTime } from './reset-time.js';
import type { Failure } from './types.js';

const DEFAULT_REST_MS = 5 * 60_000;
/** A plan can be upgraded, or a login changed, long before a weekly limit lifts. */
const LONGEST_REST_MS = 6 * 60 * 60_000;

interface Rest {
  until: number;
  reason: string;
}

// Quotas belong to the user, so every repository shares these files.
const restFile = (key: string) => join(cacheDirectory(), 'rests', `${key}.json`);

function describe(key: string, { until, reason }: Rest): Failure {
  const clock = new Date(until).toTimeString().slice(0, 5);
  return {
    kind: 'quota',
    reason: `${reason} Resting until ${clock}; to ask sooner: rm ${shellQuote(restFile(key))}`,
  };
}

/** Why a reviewer that hit its quota is not asked yet, or null if it may be. */
export function currentRest(key: string, now = Date.now()): Failure | null {
  const rest = readCachedJson<Rest>(restFile(key));
  return rest && rest.until > now && rest.until <= now + LONGEST_REST_MS ? describe(key, rest) : null;
}

export function startRest(key: string, { reason }: Failure, now = Date.now()): Failure {
  const until = Math.min(resetTime(reason, now) ?? now + DEFAULT_REST_MS, now + LONGEST_REST_MS);
  try {
    writeAtomic(restFile(key), JSON.stringify({ until, reason }));
  } catch {
    // With a cache that cannot be written it is simply asked again.
    return { kind: 'quota', reason };
  }
  return describe(key, { until, reason });
}
