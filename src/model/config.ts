import type { Depth } from './report.js';

export const MODES = ['on-push', 'on-pr-create', 'on-demand', 'off'] as const;
export const SELF_RULES = ['exclude', 'fallback', 'include'] as const;

export const DEFAULT_WAIT_SECONDS = { terminal: 240, elsewhere: 100 };

export interface Endpoint {
  url: string;
  model: string;
  api_key_env?: string;
}

/** Every layer merged and checked. Keys are spelled as in the file. */
export interface Config {
  mode: (typeof MODES)[number];
  /** Null when no layer names any. */
  reviewers: string[] | null;
  models: Record<string, string>;
  self: (typeof SELF_RULES)[number];
  depth: Depth;
  personas: string[];
  timeout_minutes: number;
  /** Null for the default, which depends on whether there is a terminal. */
  wait_seconds: number | null;
  budget_tokens: number;
  ignore: string[];
  private_terms: string[];
  private_repos: string[];
  /** Remotes whose commits count as published, besides the one pushed to. */
  public_remotes: string[];
  review_on_commit: boolean;
  commands: Record<string, string>;
  endpoints: Record<string, Endpoint>;
}
