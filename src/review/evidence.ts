import type { Code } from '../change/code.js';
import type { Change } from '../model/change.js';
import { corpusOf, locate, spellings, type Corpus, type Place } from './ground.js';
import { readingsOf } from './quotes.js';

type Quote = Parameters<typeof locate>[1];

const MAX_SEARCHES = 20;

/** Checks quotes against a change and its snapshot, loading files as they are needed. */
export class Evidence {
  readonly corpus: Corpus;

  constructor(
    change: Change,
    readonly code: Code,
  ) {
    this.corpus = corpusOf(change, code.files);
  }

  /** `seen` are paths that reviewers were shown in earlier runs. */
  load(paths: string[], seen: string[] = []): Promise<void> {
    if (!paths.length && !seen.length) return Promise.resolve();
    const shown = this.corpus.change.files.filter(({ leftOut }) => !leftOut).map(({ path }) => path);
    return this.code.load([...paths, ...seen], new Set([...shown, ...seen]));
  }

  async locateAll(quotes: Quote[]): Promise<(Place | null)[]> {
    await this.load(quotes.flatMap(({ file, evidence }) => (evidence ? spellings(file) : [])));
    const first = quotes.map((quote) => locate(this.corpus, quote));
    const lines = quotes.flatMap(({ evidence }, index) => (first[index] ? [] : longestLine(evidence)));
    const loaded = this.code.files.size;
    await Promise.all([
      this.code.search(lines.slice(0, MAX_SEARCHES)),
      this.load(first.flatMap((place) => place?.file ?? [])),
    ]);
    return this.code.files.size === loaded ? first : quotes.map((quote) => locate(this.corpus, quote));
  }
}

/** What to search the snapshot for, when a quote is not in the file that was named. */
function longestLine(evidence: string): string[] {
  const lines =
    readingsOf(evidence)
      .at(-1)
      ?.flatMap((piece) => piece.split('\n')) ?? [];
  const [longest = ''] = lines.map((line) => line.trim()).sort((a, b) => b.length - a.length);
  return longest.length >= 8 && !longest.includes('\0') ? [longest] : [];
}
