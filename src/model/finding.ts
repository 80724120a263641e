import type { NumberedLine } from './change.js';

/** Most serious first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const STATUSES = ['cross-validated', 'consensus', 'disputed', 'solo', 'withdrawn'] as const;
export type Status = (typeof STATUSES)[number];

export const VERDICTS = ['AGREE', 'DISAGREE_EVIDENCE', 'DISAGREE_CONCERN'] as const;
export const RESPONSES = ['DEFEND', 'RETRACT'] as const;

/** The reviewer name of the checks that need no model. */
export const BUILTIN = 'builtin';

/** One reviewer's own words for a finding. */
export interface Statement {
  reviewer: string;
  /** The reviewer's model family. */
  family: string;
  severity: Severity;
  claim: string;
  evidence: string;
  suggestion: string | null;
}

/** One move in a finding's debate. */
export interface Turn {
  round: number;
  reviewer: string;
  move: (typeof VERDICTS)[number] | (typeof RESPONSES)[number];
  reason: string;
  file: string | null;
  evidence: string | null;
  /** Whether the tool found the quoted evidence. */
  quoteFound: boolean;
}

export interface Finding {
  /** Stays the same across line shifts and rebases. */
  id: string;
  severity: Severity;
  /** Null, like `line`, for a finding about the PR text or a commit message. */
  file: string | null;
  line: number | null;
  claim: string;
  evidence: string;
  suggestion: string | null;
  reviewers: string[];
  /** Whether the evidence was found in the change or the snapshot. */
  grounded: boolean;
  status: Status;
  dismissed: boolean;
  /** `open` when an earlier run raised it. */
  state: 'new' | 'open';
  /** False when the quoted code exists, but this change does not show it. */
  inChange: boolean;
  /** True when several seats agree and all of them are of one model family. */
  oneFamily: boolean;
  /** The quoted lines, with one before them for context. */
  excerpt: NumberedLine[];
  statements: Statement[];
  debate: Turn[];
}

/** Whether a finding counts: towards the outcome, the verdict and `--fail-on`. */
export function isActive(finding: Finding): boolean {
  return finding.grounded && !finding.dismissed && finding.status !== 'withdrawn';
}

export function atLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}
