import type { Finding } from '../model/finding.js';
import type { Outcome, Usage } from '../model/report.js';
import type { Refusal } from './edit.js';
import type { Ending } from './endings.js';

export interface Edit {
  /** The id of the finding that it is for. */
  finding: string | null;
  file: string;
}

/** It holds none of the edit's text, which may be a guess at a secret. */
export interface RefusedEdit extends Edit {
  iteration: number;
  reason: Refusal;
  message: string;
}

export interface Iteration {
  number: number;
  /** The ids of the findings that the fixer was given. */
  findings: string[];
  edits: Edit[];
  refused: RefusedEdit[];
  /** The fixer's own words. */
  changelog: string;
  /** Of the review that followed; null if there was nothing new to review. */
  outcome: Outcome | null;
}

/** The `fix` member of the JSON document. */
export interface FixResult {
  reason: Ending;
  message: string;
  fixer: string | null;
  /** Who reviewed the edits. */
  judges: string[];
  /** Null when nothing was edited. */
  patch: string | null;
  files: string[];
  /** Whether there is a patch, and a reviewer has read every file as the patch leaves it. */
  verified: boolean;
  applied: boolean;
  /** Why a patch that was to be applied was not. */
  applyError: string | null;
  applyCommand: string | null;
  /** The outcome with the patch, and the findings that it closes and leaves. */
  outcome: Outcome;
  fixed: Finding[];
  remaining: Finding[];
  refused: RefusedEdit[];
  changelog: string;
  changelogPath: string | null;
  iterations: Iteration[];
  notes: string[];
  /** Of every review and the fixer. */
  usage: Usage;
}
