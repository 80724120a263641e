import { join } from 'node:path';
import { configDirectory } from '../support/directories.js';

// Relative to a checkout, preferred first.
export const PERSONAL_FILES = [
  'adversarial-review.local.md',
  '.apache-magpie-local/adversarial-review.md',
] as const;
export const PROJECT_FILES = [
  'adversarial-review.md',
  '.apache-magpie-overrides/adversarial-review.md',
] as const;

export const userFile = (): string => join(configDirectory(), 'adversarial-review.md');
