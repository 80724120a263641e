import { join } from 'node:path';
import { UserError } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { readText, writeAtomic } from '../support/files.js';
import { parseJson } from '../support/values.js';

export interface Dismissal {
  id: string;
  file: string | null;
  reviewers: string[];
  /** Every wording that it was known by. */
  wordings: { claim: string; evidence: string }[];
  reason: string | null;
  dismissedAt: string;
}

const VERSION = 1;
const pathIn = (stateDir: string) => join(stateDir, 'dismissals.json');

function isDismissal(value: Partial<Dismissal> | null): value is Dismissal {
  const { id, reviewers, wordings } = value ?? {};
  return typeof id === 'string' && Array.isArray(reviewers) && Array.isArray(wordings);
}

/** These are the user's own decisions: a file that cannot be read is an error, and is never written over. */
export function readDismissals(stateDir: string): Dismissal[] {
  const path = pathIn(stateDir);
  const text = readText(path);
  if (text === null) return [];
  const { version, dismissals } = parseJson<{ version?: unknown; dismissals?: unknown } | null>(text) ?? {};
  if (typeof version === 'number' && version > VERSION) {
    throw new UserError(`${path} was written by a newer adversarial-review. Upgrade to use your dismissals.`);
  }
  if (version === VERSION && Array.isArray(dismissals) && dismissals.every(isDismissal)) return dismissals;
  throw new UserError(
    `${path} is damaged, so no dismissal applies. Mend its JSON, or move it away to start again.`,
  );
}

export async function updateDismissals(
  stateDir: string,
  change: (all: Dismissal[]) => Dismissal[],
): Promise<void> {
  const { withLock } = await import('../support/lock.js');
  await withLock(pathIn(stateDir), () => {
    const dismissals = change(readDismissals(stateDir));
    writeAtomic(pathIn(stateDir), `${JSON.stringify({ version: VERSION, dismissals }, null, 2)}\n`, {
      durable: true,
    });
  });
}

export function dismissalOf(finding: Finding, reason: string | null): Dismissal {
  const { id, file, reviewers, statements } = finding;
  const wordings = (statements.length ? statements : [finding]).map(({ claim, evidence }) => ({
    claim,
    evidence,
  }));
  return { id, file, reviewers, wordings, reason, dismissedAt: new Date().toISOString() };
}
