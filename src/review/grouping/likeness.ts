// How alike two findings are. The words decide; the place only moves the bar that they must clear.
import { quoteSameCode, type Profile } from './profile.js';
import { isKind, type Terms } from './terms.js';

const BARS = {
  /** Applied to what is left of the claims without the code's own words. */
  sameCode: 0.16,
  /** Added in full for claims of `LONG_CLAIM` terms, which share some by chance. */
  sameCodeLongClaims: 0.12,
  placeUnknown: 0.305,
  /** Higher, since claims about one stretch of code share its vocabulary. */
  nearby: 0.36,
  elsewhere: 0.45,
  /** A reviewer who lists two findings means two, unless it repeats itself. */
  sameReviewer: 0.8,
  /** With no place to tell them apart, its two findings may still join through another reviewer's. */
  sameReviewerIndirectly: 0.7,
};

const NEARBY_LINES = 3;
const LONG_CLAIM = 20;
const ON_SAME_CODE = { kind: 2, quotedWord: 0.3, differentKinds: -0.2 };

/** Zero or more when two findings look like one issue; `-Infinity` when they cannot be. */
export function likeness(a: Profile, b: Profile): number {
  if (inDifferentFiles(a, b) || differOnlyInSubject(a, b)) return -Infinity;
  const distance = linesApart(a, b);
  const sameCode = quoteSameCode(a.quote, b.quote);
  const words = a.wording === b.wording ? 1 : overlap(a.terms, b.terms);
  if (a.reviewer !== null && a.reviewer === b.reviewer) {
    if (distance || sameCode === false) return -Infinity;
    const floor = distance === null && sameCode === null ? BARS.sameReviewerIndirectly : BARS.sameReviewer;
    return words < floor ? -Infinity : words - BARS.sameReviewer;
  }
  // One line of code can occur twice in a file.
  const reach = NEARBY_LINES + Math.max(a.quote.length, b.quote.length);
  if (sameCode === false || (distance ?? 0) > reach) return words - BARS.elsewhere;
  if (sameCode) {
    const length = Math.min(a.terms.size, b.terms.size, LONG_CLAIM) / LONG_CLAIM;
    const bar = BARS.sameCode + BARS.sameCodeLongClaims * length;
    return (a.wording === b.wording ? 1 : overlapOnSameCode(a, b)) - bar;
  }
  return words - (distance === null ? BARS.placeUnknown : BARS.nearby);
}

export function linesApart(a: Profile, b: Profile): number | null {
  return a.line === null || b.line === null ? null : Math.abs(a.line - b.line);
}

export function inDifferentFiles(a: Profile, b: Profile): boolean {
  return a.file !== null && b.file !== null && a.file !== b.file;
}

/** The cosine, leaning towards the shorter claim: a terse reviewer says part of what a wordy one does. */
function overlap(a: Terms, b: Terms, emphasis: (term: string) => number = () => 1): number {
  const product = (first: Terms, second: Terms) => {
    let sum = 0;
    for (const [term, weight] of first) sum += weight * (second.get(term) ?? 0) * emphasis(term) ** 2;
    return sum;
  };
  const shared = product(a, b);
  if (shared === 0) return 0;
  const [x, y] = [Math.sqrt(product(a, a)), Math.sqrt(product(b, b))];
  return (shared / (x * y)) * (Math.max(x, y) / Math.min(x, y)) ** 0.3;
}

/** Any two claims about one line name its variables, so what counts is what they say is wrong. */
function overlapOnSameCode(a: Profile, b: Profile): number {
  const score = overlap(a.terms, b.terms, (term) => {
    if (isKind(term)) return ON_SAME_CODE.kind;
    return a.quoteTerms.has(term) || b.quoteTerms.has(term) ? ON_SAME_CODE.quotedWord : 1;
  });
  const [first = [], second = []] = [a, b].map(({ terms }) => [...terms.keys()].filter(isKind));
  const differentKinds = first.length && second.length && !first.some((kind) => second.includes(kind));
  return score + (differentKinds ? ON_SAME_CODE.differentKinds : 0);
}

/** "`user` may be null" and "`order` may be null": one sentence about two things in the code. */
function differOnlyInSubject(a: Profile, b: Profile): boolean {
  const namesOwnSubject = (own: Profile, other: Profile) => {
    const extra = [...own.terms.keys()].filter((term) => !other.terms.has(term));
    return extra.length > 0 && extra.every((term) => own.quoteTerms.has(term));
  };
  return a.quote.length > 0 && namesOwnSubject(a, b) && namesOwnSubject(b, a);
}
