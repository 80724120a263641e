import { join } from 'node:path';
import { readCachedJson, writeAtomic } from '../support/files.js';

/** The answers behind the last patch, so that `fix --apply` applies the patch that the user has read. */
export class Replies extends Map<string, string> {
  /** `source` stands for the files that the loop starts from. */
  constructor(
    private readonly stateDir: string,
    private readonly source: string,
  ) {
    super();
  }

  get #path(): string {
    return join(this.stateDir, 'last-fix.json');
  }

  load(): void {
    const stored = readCachedJson<{ source?: string; replies?: object }>(this.#path);
    for (const [key, text] of Object.entries((stored?.source === this.source && stored.replies) || {})) {
      this.set(key, String(text));
    }
  }

  save = (): void =>
    writeAtomic(this.#path, JSON.stringify({ source: this.source, replies: Object.fromEntries(this) }));
}
