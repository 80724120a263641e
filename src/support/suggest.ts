import { closest } from 'fastest-levenshtein';

/** The end of a message about a wrong name: the nearest valid one, then all of them. */
export function suggest(wrong: string, valid: readonly string[]): string {
  return `Did you mean "${closest(wrong.toLowerCase(), [...valid])}"? Valid: ${valid.join(', ')}.`;
}
