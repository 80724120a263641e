import type { Finding } from './finding.js';

export const DEPTHS = ['quick', 'standard', 'deep'] as const;
export type Depth = (typeof DEPTHS)[number];

export const FORMATS = ['text', 'json', 'markdown', 'html', 'sarif', 'github'] as const;
export type Format = (typeof FORMATS)[number];

export type Outcome = 'clean' | 'findings' | 'partial' | 'not-reviewed';
export type Verdict = 'ship' | 'ship-with-caveats' | 'hold';

export interface Usage {
  calls: number;
  /** Input tokens that were not read from the vendor's cache. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null when no reviewer reported a cost. */
  costUsd: number | null;
  /** True when some reviewer reported no tokens, so its bytes were counted four to a token. */
  estimated: boolean;
}

export interface ReviewerReport {
  /** The seat: `codex`, or `codex:auditor` with a persona. */
  name: string;
  backend: string;
  persona: string | null;
  model: string | null;
  status: 'ok' | 'unavailable' | 'error' | 'skipped';
  /** Why it is not `ok`, with the way out. Exactly `self` for the running harness's own model. */
  reason: string | null;
  /** Time spent in its calls. */
  ms: number;
  /** No calls and status `ok` means that it had read everything in earlier runs. */
  usage: Usage;
}

export interface SkippedFile {
  file: string;
  reason: string;
  /** True when it should have been read; false when it was left out on purpose. */
  unread: boolean;
}

export interface Report {
  version: 1;
  /** The run's id. */
  id: string;
  /** ISO 8601. */
  createdAt: string;
  target: {
    kind: 'push' | 'pr-create' | 'branch' | 'uncommitted' | 'staged' | 'commit' | 'diff' | 'pr' | 'dir';
    /** For people: `origin/login` for a push, `login against origin/main` for a branch. */
    label: string;
    commits: number;
    files: number;
  };
  depth: Depth;
  outcome: Outcome;
  /** Advisory. Null when no model read anything and nothing was found. */
  verdict: Verdict | null;
  reviewers: ReviewerReport[];
  coverage: { reviewed: string[]; skipped: SkippedFile[] };
  /** By severity, then agreement. Withdrawn, dismissed and ungrounded findings are included, last. */
  findings: Finding[];
  /** Findings of earlier runs that this change fixes. */
  fixed: Finding[];
  /** Whole sentences: what was left undone or set aside, and what to do about it. */
  notes: string[];
  usage: Usage;
  timing: { totalMs: number };
}

export const NO_USAGE: Usage = {
  calls: 0,
  inputTokens: 0,
  cachedTokens: 0,
  outputTokens: 0,
  costUsd: null,
  estimated: false,
};

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd === null && b.costUsd === null ? null : (a.costUsd ?? 0) + (b.costUsd ?? 0),
    estimated: a.estimated || b.estimated,
  };
}
