import { digest } from '../support/text.js';
import { isAdvisory, Masker, termPattern, type MaskRules } from './masker.js';
import { findSecrets } from './secrets.js';

/** Something that must never be published. It holds the unmasked text. */
export interface Hit {
  kind: 'secret' | 'harmless secret' | 'private term' | 'advisory id' | 'conflict marker' | 'bidi';
  name: string;
  value: string;
  fragments: string[];
  line: number;
  /** Shared by the hits on one line, which can be megabytes long. */
  source: { text: string; hash: string };
}

const SEPARATOR = '\n\0\n';
// One call for many small files is far cheaper than one each.
const BUNDLE_LENGTH = 32_000;

type Found = Omit<Hit, 'line' | 'source'> & { index: number };

async function findAll(text: string, terms: RegExp | null): Promise<Found[]> {
  const matches = (pattern: RegExp | null, kind: (value: string) => Hit['kind']): Found[] =>
    [...(pattern ? text.matchAll(pattern) : [])].map(({ 0: value, index }) => {
      return { kind: kind(value), name: kind(value), value, fragments: [], index };
    });
  const secrets = await findSecrets(text);
  return [
    ...secrets.map((secret): Found => ({ ...secret, kind: secret.harmless ? 'harmless secret' : 'secret' })),
    ...matches(terms, (value) => (isAdvisory(value) ? 'advisory id' : 'private term')),
    ...matches(/^(?:<{7}|>{7})(?= \S|\r?$)/gm, () => 'conflict marker'),
    ...matches(/[\u202a-\u202e\u2066-\u2069]/g, () => 'bidi'),
  ].sort((a, b) => a.index - b.index);
}

function place(text: string, start: number, found: Found[]): Hit[] {
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  let source: Hit['source'] | undefined;
  return found.map(({ index, ...hit }) => {
    while (lineEnd >= 0 && lineEnd < index - start) {
      [line, lineStart, source] = [line + 1, lineEnd + 1, undefined];
      lineEnd = text.indexOf('\n', lineStart);
    }
    if (!source) {
      const whole = text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd).trim();
      source = { text: whole, hash: digest(whole) };
    }
    return { ...hit, line, source };
  });
}

/** Scans whole texts. Yields each item again with its hits, in order. */
export async function* scan<Item extends { text: string }>(
  items: AsyncIterable<Item> | Iterable<Item>,
  rules: MaskRules,
): AsyncGenerator<[item: Item, hits: Hit[]]> {
  const terms = termPattern(rules);
  let bundle: Item[] = [];
  let length = 0;

  async function* flush(): AsyncGenerator<[Item, Hit[]]> {
    const found = length
      ? await findAll(SEPARATOR + bundle.map(({ text }) => text).join(SEPARATOR), terms)
      : [];
    let start = SEPARATOR.length;
    let next = 0;
    for (const item of bundle) {
      const first = next;
      while ((found[next]?.index ?? Infinity) < start + item.text.length) next++;
      yield [item, next > first ? place(item.text, start, found.slice(first, next)) : []];
      start += item.text.length + SEPARATOR.length;
    }
    [bundle, length] = [[], 0];
  }

  for await (const item of items) {
    bundle.push(item);
    length += item.text.length;
    if (length >= BUNDLE_LENGTH) yield* flush();
  }
  yield* flush();
}

export function maskerFor(rules: MaskRules, hits: Hit[]): Masker {
  const masker = new Masker(rules);
  for (const hit of hits) masker.learn(hit.fragments);
  return masker;
}

/** A masker that knows every secret in `texts`. */
export async function maskerOf(texts: string[], rules: MaskRules): Promise<Masker> {
  const all: Hit[][] = [];
  for await (const [, hits] of scan(
    texts.map((text) => ({ text })),
    rules,
  ))
    all.push(hits);
  return maskerFor(rules, all.flat());
}

export async function maskText(text: string, rules: MaskRules): Promise<string> {
  return (await maskerOf([text], rules)).mask(text);
}
