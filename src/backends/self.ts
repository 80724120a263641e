import { familyOf } from './families.js';
import type { Reviewer } from './types.js';

/** Copilot and OpenCode run any maker's models, and do not tell their children which one is at work. */
function harnessFamily(harness: string): string | null {
  if (harness === 'copilot') return familyOf(process.env.COPILOT_MODEL);
  return harness === 'antigravity' ? 'google' : familyOf(harness);
}

/** Whether asking this reviewer would have a model review its own work. */
export function isSelf(reviewer: Reviewer, harnesses: string[]): boolean {
  return harnesses.some((harness) => harness === reviewer.name || harnessFamily(harness) === reviewer.family);
}
