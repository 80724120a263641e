import { claimTerms, wordTerms, type Terms } from './terms.js';

export interface Claim {
  file: string | null;
  claim: string;
  evidence?: string | null;
}

export interface RaisedClaim extends Claim {
  reviewer: string;
  line: number | null;
}

/** A finding, prepared for comparison. */
export interface Profile {
  reviewer: string | null;
  file: string | null;
  line: number | null;
  /** The claim without differences of case, spacing and final punctuation. */
  wording: string;
  terms: Terms;
  /** The quoted lines without whitespace, diff markers or line numbers. */
  quote: string[];
  quoteTerms: Terms;
}

const LONGEST_QUOTE = 60;

export function profileOf(finding: Claim & Partial<RaisedClaim>): Profile {
  return {
    reviewer: finding.reviewer ?? null,
    file: finding.file ?? null,
    line: finding.line ?? null,
    wording: finding.claim.toLowerCase().replace(/\s+/g, ' ').trim().replace(/[.!]$/, ''),
    terms: claimTerms(finding.claim),
    quote: quotedLines(finding),
    quoteTerms: wordTerms(finding.evidence ?? ''),
  };
}

export function quotedLines({ evidence }: Claim): string[] {
  return (evidence ?? '')
    .split('\n', LONGEST_QUOTE)
    .map((line) => line.replace(/\s+/g, '').replace(/^[+-]?(\d+[:|│])?[+-]?/, ''))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** Shorter pieces, such as `else` or `i++`, occur all over a file. */
const TELLING_LENGTH = 6;

/** Whether at least half of one quote lies in the other, or null if one finding quotes nothing. */
export function quoteSameCode(a: string[], b: string[]): boolean | null {
  if (!a.length || !b.length) return null;
  const [first, second] = [a.join(''), b.join('')];
  const mostlyIn = (lines: string[], length: number, other: string) =>
    lines.filter((line) => other.includes(line)).join('').length >= Math.max(length / 2, TELLING_LENGTH);
  return first === second || mostlyIn(a, first.length, second) || mostlyIn(b, second.length, first);
}
