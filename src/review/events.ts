import type { Finding } from '../model/finding.js';

/** What a review tells whoever is waiting for it. Plain data. */
export type ReviewEvent =
  | {
      type: 'seat';
      name: string;
      doing: 'reading' | 'challenging' | 'defending' | 'fixing' | 'done' | 'failed';
    }
  /** A first-round finding, before grouping and debate. */
  | { type: 'finding'; reviewer: string; finding: Pick<Finding, 'severity' | 'file' | 'line' | 'claim'> }
  | { type: 'waiting' };

/** One call, as it is kept for people to read. */
export interface Exchange {
  /** Sorts in the order of the calls. */
  name: string;
  markdown: string;
}
