import { closest } from 'fastest-levenshtein';
import { UserError } from '../model/errors.js';

/** The end of a message about a wrong name: the nearest valid one, then all of them. */
export function suggest(wrong: string, valid: readonly string[]): string {
  return `Did you mean "${closest(wrong.toLowerCase(), [...valid])}"? Valid: ${valid.join(', ')}.`;
}

/** The value that was typed for `flag`, in any letter case. */
export function choose<T extends string>(flag: string, typed: string, valid: readonly T[]): T {
  const chosen = valid.find((value) => value === typed.trim().toLowerCase());
  if (chosen) return chosen;
  throw new UserError(`${flag}: "${typed}" is not allowed. ${suggest(typed, valid)}`);
}
