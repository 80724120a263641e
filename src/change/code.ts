import { posix } from 'node:path';
import { maskerFor, scan } from '../checks/scan.js';
import { readBlobs } from '../git/blobs.js';
import { filesHolding } from '../git/queries.js';
import type { Scratch } from '../git/scratch.js';
import { belongsInSnapshot, ignoreMatcher } from './file-kinds.js';
import type { Privacy } from './subject.js';

const MAX_MATCHES = 5;

/** The reviewed files as reviewers see them. They come from git, so no path can lead anywhere else. */
export class Code {
  /** Masked text by path, for every file that has been loaded and exists. */
  readonly files = new Map<string, string>();
  readonly #asked = new Set<string>();

  constructor(
    private readonly scratch: Scratch | null,
    readonly tree: string | null,
    private readonly privacy: Privacy,
  ) {}

  /** `changed` are files of the change, which reviewers have seen whether or not the snapshot holds them. */
  async load(paths: string[], changed: ReadonlySet<string> = new Set()): Promise<void> {
    const { scratch, tree, privacy } = this;
    if (!scratch || !tree) return;
    const ignored = ignoreMatcher(privacy.ignore);
    const wanted = [...new Set(paths)].filter(
      (path) =>
        !this.#asked.has(path) &&
        path === posix.normalize(path) &&
        !/^\.{0,2}(\/|$)|[\0\r\n]/.test(path) &&
        (changed.has(path) || belongsInSnapshot(path, ignored)),
    );
    const texts = [];
    for await (const [name, blob] of readBlobs(
      scratch.git,
      wanted.map((path) => `${tree}:${path}`),
    )) {
      if (blob.kind === 'text')
        texts.push({ path: name.slice(tree.length + 1), text: blob.bytes.toString() });
    }
    for await (const [{ path, text }, hits] of scan(texts, privacy))
      this.files.set(path, maskerFor(privacy, hits).mask(text));
    for (const path of wanted) this.#asked.add(path);
  }

  /** Loads the first few files that hold each of `lines` exactly. */
  async search(lines: string[]): Promise<void> {
    if (!this.scratch || !this.tree) return;
    const found = await filesHolding(this.scratch.git, this.tree, lines);
    await this.load(found.slice(0, MAX_MATCHES * lines.length));
  }
}
