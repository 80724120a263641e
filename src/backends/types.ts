import type { Usage } from '../model/report.js';

export type Role = 'review' | 'critique' | 'defend' | 'fix';

export interface Request {
  role: Role;
  /** A few lines that replace the vendor's system prompt. `prompt` is complete without them. */
  system: string;
  prompt: string;
  /** JSON Schema of the answer: object root, every property required, no `$schema` key. */
  schema: object;
  /** The private working directory, shared by concurrent calls. The snapshot is its `repo/`. */
  directory: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export type FailureKind =
  | 'missing'
  | 'logged-out'
  | 'quota'
  | 'server'
  | 'unreachable'
  | 'incompatible'
  | 'timeout'
  | 'too-long'
  | 'cancelled'
  | 'failed';

export interface Failure {
  kind: FailureKind;
  /** One line: the cause, then the way out. */
  reason: string;
}

export type Reply =
  | { ok: true; text: string; model: string | null; usage: Omit<Usage, 'calls' | 'estimated'> | null }
  | ({ ok: false } & Failure);

/** A backend with its settings applied, ready to be asked. */
export interface Reviewer {
  name: string;
  model: string | null;
  /** Who made the model, such as `anthropic`. The reviewer's own name when that is unknown. */
  family: string;
  /** Changes whenever another model would answer. The ledger is keyed by it. */
  identity: string;
  /** False when it cannot open the snapshot, and needs surrounding code in the prompt. */
  readsFiles: boolean;
  /** How many calls it may have under way at once. */
  concurrency: number;
  /** How much diff one call should carry at most. */
  batchBytes: number;
  /** Set when a call is known to be pointless: not installed, resting after its quota, no network. */
  unavailable: Failure | null;
  /** Never rejects. */
  ask(request: Request): Promise<Reply>;
}

/** Who takes part in a review. */
export interface Lineup {
  chosen: Reviewer[];
  /** Self under `self: fallback`: asked only when none of `chosen` answers. */
  fallback: Reviewer[];
  /** `reason` is exactly `self` for the running harness's own model. */
  skipped: { name: string; model: string | null; reason: string }[];
  /** Whole sentences for the report, such as why nobody is left and which setting changes that. */
  notes: string[];
}
