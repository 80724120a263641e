import { patchHash, type RangeDiff } from '../change/from-range.js';
import { diffBetween } from '../git/diff.js';
import { editTree, idsAt, type Scratch } from '../git/scratch.js';
import type { ChangedFile } from '../model/change.js';
import { Reading } from '../review/case.js';
import { briefOf, lineupOf, type Terms } from '../review/job.js';
import { tokensIn } from '../review/panel.js';
import { seatsFor } from '../review/seats.js';
import type { Patch } from '../store/ledger.js';
import { readMemory } from '../store/memory.js';
import { readUnread, saveUnread, type PushedFile } from '../store/unread.js';

/** Lets what a push left unread join the next push to that branch, or to another of that remote that has it. */
export class Carry {
  #pending: PushedFile[] = [];
  /** Unread files of the remote's other branches. */
  #elsewhere: PushedFile[] = [];
  #joined = new Map<string, PushedFile>();
  /** The seats that have not read a patch; null when there are no seats at all. */
  #behind: (patch: Patch) => string[] | null = () => null;

  private constructor(
    private readonly terms: Terms,
    private readonly destination: string,
  ) {}

  static async open(terms: Terms, remote: string, ref: string): Promise<Carry> {
    const destination = `${remote} ${ref}`;
    const carry = new Carry(terms, destination);
    const { chosen, fallback } = await lineupOf(terms);
    const seats = seatsFor(chosen.length ? chosen : fallback, terms.personas, briefOf(terms));
    const { read } = readMemory(terms.stateDir);
    const reading = new Reading(read);
    carry.#behind = (patch) =>
      seats.length ? seats.map(({ key }) => key).filter((key) => !reading.has(key, patch)) : null;
    // A file that someone has read gives the others one more chance: a reviewer that is away for a week does
    // not come back to a week's work.
    const isUnread = (file: PushedFile) =>
      !Object.keys(read).some((key) => reading.has(key, file)) ||
      carry.#behind(file)?.some((key) => file.owedBy.includes(key));
    for (const [name, files] of Object.entries(readUnread(terms.stateDir))) {
      if (name === destination) carry.#pending = files.filter(isUnread);
      else if (name.startsWith(`${remote} `)) carry.#elsewhere.push(...files.filter(isUnread));
    }
    return carry;
  }

  /** Makes `diff` reach back over the unread files, except those that a running review is `reading`. */
  async extend(scratch: Scratch, diff: RangeDiff, reading: ReadonlySet<string>): Promise<RangeDiff> {
    const own = new Map(diff.net.map((file) => [file.oldPath ?? file.path, file]));
    const inherited = await idsAt(
      scratch,
      diff.base,
      this.#elsewhere.map(({ path }) => path),
    );
    this.#elsewhere = this.#elsewhere.filter(
      ({ id, hash }, index) => inherited[index] === id && !reading.has(hash),
    );
    this.#pending.push(...this.#elsewhere);
    // A file that the push shows from the same starting point needs no help.
    this.#pending = this.#pending.filter(({ path, oldId }) => own.get(path)?.oldIds[0] !== oldId);
    const due = this.#pending.filter(({ hash }) => !reading.has(hash));
    if (!due.length) return diff;
    this.#pending = this.#pending.filter(({ hash }) => reading.has(hash));

    const entries = due.map(({ path, oldMode, oldId }) => ({ path, mode: oldMode, id: oldId }));
    // Git may have pruned an old version since.
    const shown = await editTree(scratch, diff.base, entries)
      .then((base) => diffBetween(scratch, base, diff.tip))
      .catch(() => diff.net);
    const steps = new Map(diff.steps);
    this.#joined = new Map(due.map((file) => [file.path, file]));
    for (const file of shown) {
      const earlier = this.#joined.get(file.oldPath ?? file.path);
      const unbroken = earlier?.steps.length && earlier.id === (own.get(earlier.path)?.oldIds[0] ?? file.id);
      if (earlier)
        steps.set(file.path, unbroken ? [...earlier.steps, ...(diff.steps.get(file.path) ?? [])] : []);
    }
    return { ...diff, shown, steps };
  }

  /** Called before any review starts, so that a killed one leaves its files for the next. */
  async save(diff: RangeDiff, files: ChangedFile[]): Promise<void> {
    const pushed = diff.shown.flatMap((file, index): PushedFile[] => {
      const { leftOut, hash = patchHash(file), steps = [] } = files[index] ?? {};
      const behind = this.#behind({ hash, steps });
      // A file that no review could afford would leave every later push partial.
      const affordable = tokensIn(file.patch.length) < this.terms.settings.config.budget_tokens;
      if (leftOut || !affordable || behind?.length === 0) return [];
      const earlier = this.#joined.get(file.path);
      const [oldMode = '0', oldId = ''] = [file.oldModes[0], file.oldIds[0]];
      return [
        {
          path: file.path,
          id: file.id,
          oldMode,
          oldId,
          hash,
          steps,
          at: earlier?.at ?? Date.now(),
          owedBy: earlier ? [] : (behind ?? []),
        },
      ];
    });
    // With two entries for one path, the later one in the list, which is the older, sets the starting point.
    await saveUnread(
      this.terms.stateDir,
      this.destination,
      [...pushed, ...this.#pending],
      this.#elsewhere.map(({ hash }) => hash),
    ).catch(() => {});
  }
}
