import { randomUUID } from 'node:crypto';
import type { Config } from './model/config.js';
import type { Report } from './model/report.js';

export { groupFindings } from './review/grouping/group.js';
export type { Finding, Severity, Status } from './model/finding.js';
export type { Outcome, Report } from './model/report.js';

/** What is about to be published. Reviewers get this, with its secrets masked, and nothing else. */
export interface ChangeInput {
  /** A unified diff, as `git diff`, `git format-patch` or `diff -u` writes it. */
  diff: string;
  title?: string;
  body?: string;
  messages?: string[];
}

/** The keys of the configuration file. No file or variable of the user's is read for them. */
export interface ReviewOptions extends Partial<Config> {
  /** Added to the review instructions. */
  guidelines?: string;
  /** A directory for the ledger and open findings. Without one, nothing is remembered. */
  stateDir?: string;
  /** Stops the reviewers. The report then says what went unread. */
  signal?: AbortSignal;
}

/** Reviews a diff. Rejects only for a bad option or diff: a reviewer's failure is in the report. */
export async function review(change: ChangeInput, options: ReviewOptions = {}): Promise<Report> {
  const { guidelines = null, stateDir = null, signal, ...keys } = options;
  const { openLibraryReview } = await import('./review/library.js');
  return (
    await openLibraryReview(change, keys, guidelines, { id: randomUUID(), scratch: null, stateDir, signal })
  ).run();
}
