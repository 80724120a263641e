import { isMap } from '../support/values.js';

export const MASK = '[MASKED]';

/** What must not be published or sent, besides secrets. */
export interface MaskRules {
  terms: string[];
  /** Whether CVE and other advisory ids count too. */
  advisories: boolean;
  /** Secrets that were recognised elsewhere. On its own, a password looks like any other word. */
  known?: string[];
}

const ADVISORY = String.raw`\b(?:(?:CVE|RUSTSEC|PYSEC|OSV|GO)-\d{4}-\d{3,}|GHSA(?:-[a-z0-9]{4}){3})\b`;

const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const longestFirst = (texts: Iterable<string>) => [...texts].sort((a, b) => b.length - a.length);

export function termPattern({ terms, advisories }: MaskRules): RegExp | null {
  const spellings = new Set(terms.flatMap((term) => [term.normalize('NFC'), term.normalize('NFD')]));
  // A term of several words may be wrapped.
  const words = (term: string) => escape(term).replace(/\s+/g, '\\s+');
  // A term that is an address takes the rest of its URL with it.
  const sources = longestFirst(spellings).map((term) =>
    /:\/\/|\w\.\w/.test(term) ? `${words(term)}(?:(?:(?<=/)|/)[^\\s"'\`<>)\\]]*)?` : words(term),
  );
  if (advisories) sources.push(ADVISORY);
  return sources.length ? new RegExp(sources.join('|'), 'gi') : null;
}

export const isAdvisory = (text: string): boolean => new RegExp(`^${ADVISORY}$`, 'i').test(text);

const replacementOf = (found: string) =>
  /^:.*@$/.test(found) ? `:${MASK}@` : found.replace(/[^\n]+/g, MASK);

/** Replaces private terms, and every secret that it was told of, wherever they stand. Line counts are kept. */
export class Masker {
  readonly terms: RegExp | null;
  readonly #fragments = new Set<string>();
  #secrets: RegExp | null = null;

  constructor(readonly rules: MaskRules) {
    this.terms = termPattern(rules);
    this.learn(rules.known ?? []);
  }

  get secrets(): string[] {
    return [...this.#fragments];
  }

  learn(fragments: string[]): void {
    for (const fragment of fragments) {
      if (!this.#fragments.has(fragment)) this.#secrets = null;
      this.#fragments.add(fragment);
    }
  }

  /** Every pattern that is masked, for callers that need to know where. */
  patterns(): RegExp[] {
    if (this.#fragments.size && !this.#secrets) {
      // The last line of a key can be so short that it also occurs in ordinary code.
      const sources = longestFirst(this.#fragments).map((text) =>
        text.length < 8 && !text.endsWith('@') ? `(?<![^\\s])${escape(text)}(?=\\s*$)` : escape(text),
      );
      this.#secrets = new RegExp(sources.join('|'), 'gm');
    }
    return [this.#secrets, this.terms].filter((pattern) => pattern !== null);
  }

  mask = (text: string): string =>
    this.patterns().reduce((result, pattern) => result.replace(pattern, replacementOf), text);
}

// Fields that hold our own words, which a private term such as "open" must leave alone.
const FIXED_FIELD =
  /^(id|keys?|branches|raisedOn|debated|severity|status|state|move|marker|finding|duplicateOf|reviewers?|family|kind)$/;

/** A copy of plain data with `mask` applied to every piece of free text in it. */
export function maskData<T>(data: T, mask: (text: string) => string): T {
  if (typeof data === 'string') return mask(data) as T;
  if (Array.isArray(data)) return data.map((item: unknown) => maskData(item, mask)) as T;
  if (typeof data !== 'object' || data === null) return data;
  const fields = Object.entries(data).map(([name, value]: [string, unknown]) => [
    name,
    FIXED_FIELD.test(name) && !isMap(value) ? value : maskData(value, mask),
  ]);
  return Object.fromEntries(fields) as T;
}
