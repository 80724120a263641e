import { homedir } from 'node:os';
import type { HereDoc, ParsedScript, Word, WordPart } from 'unbash';

/** Stands for text that only running the command would reveal. No real argument holds a NUL. */
export const UNKNOWN = '\0';
/** Stands for the name of the checked-out branch, which is unknown until the repository is. */
export const CURRENT_BRANCH = '\0current-branch\0';

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export interface Expander {
  variable(name: string): string;
  /** What a command substitution prints. */
  output(script: ParsedScript): string;
}

function partValue(part: WordPart, expander: Expander, quoted: boolean): string {
  // Outside quotes the shell splits and globs the result, so that it may not be one word.
  const expanded = (text: string) => (!quoted && /[\s*?[]/.test(text) ? UNKNOWN : text);
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => partValue(child, expander, true)).join('');
    case 'SimpleExpansion':
      return expanded(expander.variable(part.text.slice(1)));
    case 'ParameterExpansion':
      return part.operation || part.prefix || part.index
        ? UNKNOWN
        : expanded(expander.variable(part.parameter));
    case 'CommandExpansion':
      return part.script ? expanded(expander.output(part.script).replace(/\n+$/, '')) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** What a word expands to. `whole` is for places where the shell does not split it, as in an assignment. */
export function wordValue(word: Word, expander: Expander, whole = false): string {
  const value = word.parts?.map((part) => partValue(part, expander, whole)).join('') ?? word.value;
  return /^~(\/|$)/.test(word.text) ? homedir() + value.slice(1) : value;
}

export function hereDocValue({ body, delimiter, operator }: HereDoc, expander: Expander): string {
  const text = delimiter?.quoted
    ? body.text
    : (body.parts?.map((part) => partValue(part, expander, true)).join('') ??
      body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}
