import { diffRange, draftFromRange } from '../change/from-range.js';
import { finishSubject, type Subject } from '../change/subject.js';
import type { DescribedRange, Origin } from '../change/targets.js';
import { MASK, type Masker } from '../checks/masker.js';
import { readBlobs } from '../git/blobs.js';
import type { FileDiff } from '../git/diff.js';
import { patchBetween, writeBlob } from '../git/patch.js';
import { editTree } from '../git/scratch.js';
import type { RawEdit } from '../review/answers/parse.js';
import { spellings } from '../review/ground.js';
import { checkEdit, type Refusal } from './edit.js';
import { decode, encode, splice, type Splice } from './file-text.js';
import { COPY_BRANCH } from './private-state.js';

export interface EditedFile {
  path: string;
  mode: string;
  /** As it was reviewed. */
  original: string;
  text: string;
  splices: Splice[];
}

/** The change with the fixer's edits. It is a tree in the scratch repository, and is never checked out. */
export class PrivateCopy {
  /** The files that the fixer may edit. */
  readonly editable = new Map<string, FileDiff>();
  readonly #files = new Map<string, EditedFile>();
  tree: string;

  private constructor(
    private readonly origin: Origin,
    private readonly target: DescribedRange,
    /** The change without any edit. */
    readonly subject: Subject,
    /** Knows every secret of the change. */
    readonly masker: Masker,
    diffs: FileDiff[],
  ) {
    this.tree = target.range.tip;
    const shown = new Set(subject.change.files.flatMap(({ path, leftOut }) => (leftOut ? [] : path)));
    for (const file of diffs) {
      // A name that is not UTF-8 cannot be given back to git.
      if (shown.has(file.path) && file.mode.startsWith('100') && !file.path.includes('\ufffd'))
        this.editable.set(file.path, file);
    }
  }

  static async open(origin: Origin, target: DescribedRange): Promise<PrivateCopy> {
    const diff = await diffRange(origin.scratch, target.range);
    const draft = await draftFromRange(origin.scratch, diff, origin.privacy);
    const subject = await finishSubject(draft, target.description);
    return new PrivateCopy(origin, target, subject, draft.masker, diff.net);
  }

  async #load(path: string): Promise<EditedFile | undefined> {
    const entry = this.editable.get(path);
    if (!entry || this.#files.has(path)) return this.#files.get(path);
    for await (const [, blob] of readBlobs(this.origin.scratch.git, [entry.id])) {
      if (blob.kind !== 'text') continue;
      const text = decode(blob.bytes);
      this.#files.set(path, { path, mode: entry.mode, original: text, text, splices: [] });
    }
    return this.#files.get(path);
  }

  /** An editable file as a model may see it. */
  async maskedText(path: string): Promise<string | undefined> {
    const file = await this.#load(path);
    return file && this.masker.mask(encode(file.text).toString());
  }

  /** Makes one edit, unless there is a `refusal`. */
  async edit(edit: RawEdit): Promise<{ file: string; refusal: Refusal | null }> {
    const path = spellings(edit.file).find((name) =>
      this.subject.change.files.some((each) => each.path === name),
    );
    if (path === undefined) return { file: edit.file, refusal: 'outside-change' };
    const file = await this.#load(path);
    if (!file) return { file: path, refusal: path.includes(MASK) ? 'masked' : 'not-editable' };
    const made = await checkEdit(file.text, edit, this.masker);
    if (typeof made === 'string') return { file: path, refusal: made };
    file.text = splice(file.text, made);
    file.splices.push(made);
    return { file: path, refusal: null };
  }

  get edited(): EditedFile[] {
    return [...this.#files.values()].filter(({ original, text }) => text !== original);
  }

  /** Brings `tree` up to date with the edits. */
  async writeTree(): Promise<void> {
    const { scratch } = this.origin;
    const entries = [];
    for (const { path, mode, text } of this.edited)
      entries.push({ path, mode, id: await writeBlob(scratch, encode(text)) });
    this.tree = await editTree(scratch, this.target.range.tip, entries);
  }

  /** Not masked. */
  patch = (): Promise<Buffer> => patchBetween(this.origin.scratch, this.target.range.tip, this.tree);

  /** For eyes and logs. The lines around an edit can hold a secret. */
  async maskedPatch(): Promise<string> {
    // Git's hunk headings quote a line cut short, and half a secret would not be recognised.
    const patch = (await this.patch()).toString().replace(/^(@@ [^@]* @@).*/gm, '$1');
    return patch.replace(
      /^([ +-]?)(.*)/gm,
      (_, marker: string, line: string) => marker + this.masker.mask(line),
    );
  }

  /** The whole change as `tree` has it, against the same base. */
  async patchedSubject(): Promise<Subject> {
    const { scratch, privacy } = this.origin;
    const { range, description } = this.target;
    const { change, checks, target } = this.subject;
    const diff = await diffRange(scratch, { base: range.base, tip: this.tree, commits: [] });
    const draft = await draftFromRange(scratch, diff, privacy);
    // The first masker also knows the secrets of the commits and their messages.
    const patched = await finishSubject(
      { ...draft, masker: this.masker },
      { ...description, branch: COPY_BRANCH },
    );
    // An untouched file keeps its commits' hashes, by which the ledger may know it.
    const before = new Map(change.files.map((file) => [file.hash, file]));
    const files = patched.change.files.map((file) => before.get(file.hash) ?? file);
    // No edit takes anything out of a commit that is already made.
    const lasting = range.commits.length
      ? checks.filter(({ id }) => !patched.checks.some((each) => each.id === id))
      : [];
    return { ...patched, target, change: { ...change, files }, checks: [...patched.checks, ...lasting] };
  }
}
