import type { Config } from './config.js';

export type Scope = 'user' | 'project' | 'personal';

/** The configuration in force, and where it came from. Plain data, so that a worker can be handed it. */
export interface Settings {
  config: Config;
  /** The prose under the project file's `## Guidelines` heading. */
  guidelines: string | null;
  /** The files that were read, lowest first. */
  files: { scope: Scope; path: string }[];
  /** Whether `reviewers` was last set by a file that came with the clone. */
  reviewersFromProject: boolean;
  /** The only reviewers that this review may use; null for any. Set for automatic reviews. */
  allowed: string[] | null;
  /** Where `setup` found each reviewer's CLI. */
  paths: Record<string, string>;
  /** Whole sentences about settings that were not obeyed. */
  notes: string[];
}
