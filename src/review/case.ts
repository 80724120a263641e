import { Code } from '../change/code.js';
import type { Room } from '../change/room.js';
import type { Privacy, Subject } from '../change/subject.js';
import type { Scratch } from '../git/scratch.js';
import type { ChangedFile } from '../model/change.js';
import { isCovered, marksOf, type Patch } from '../store/ledger.js';
import { digest } from '../support/text.js';
import { inReadingOrder } from './batches.js';
import { Docket, type Past } from './docket.js';
import { Evidence } from './evidence.js';
import type { Access } from './prompts/review.js';
import type { Seat } from './seats.js';

/** Where a subject's files are read from. */
export interface Site {
  scratch: Scratch | null;
  privacy: Privacy;
  /** What the kept snapshot belongs to. */
  owner: string;
  /** For a panel that works in the user's own checkout, and so needs no snapshot. */
  room?: string;
  signal?: AbortSignal;
}

/** Who has read what: in earlier runs, and in this one. */
export class Reading {
  readonly fresh: Record<string, string[]> = {};
  readonly #marks = new Map<string, Set<string>>();

  constructor(private readonly stored: Record<string, string[]>) {}

  #of(key: string): Set<string> {
    if (!this.#marks.has(key)) this.#marks.set(key, new Set(this.stored[key]));
    return this.#marks.get(key) as Set<string>;
  }

  has = (key: string, patch: Patch): boolean => isCovered(patch, this.#of(key));

  record(key: string, patch: Patch): void {
    for (const mark of marksOf(patch)) {
      this.#of(key).add(mark);
      (this.fresh[key] ??= []).push(mark);
    }
  }
}

/** One subject under review. */
export class Case {
  readonly evidence: Evidence;
  readonly docket: Docket;
  /** The files that models are to read, in the order in which a budget reaches them. */
  readonly files: ChangedFile[];
  /** The PR text, as something to be read once by any seat. */
  readonly text: Patch | null;
  readonly notes: string[] = [];
  #room: Promise<Room> | undefined;

  constructor(
    readonly subject: Subject,
    past: Past,
    private readonly site: Site,
  ) {
    const { change, tree } = subject;
    this.evidence = new Evidence(change, new Code(site.scratch, tree, site.privacy));
    this.docket = new Docket(subject, past);
    this.files = inReadingOrder(
      change.files.filter(({ leftOut }) => !leftOut),
      new Set(subject.backlog),
    );
    const hasText = this.files.length > 0 && (change.title ?? change.body) !== null;
    const hash = digest('text', change.title ?? '', change.body ?? '', this.docket.changeHash);
    this.text = hasText ? { hash, steps: [] } : null;
  }

  access({ reviewer }: Seat): Access {
    if (this.site.room) return 'checkout';
    return reviewer.readsFiles && this.subject.tree !== null ? 'files' : 'none';
  }

  /** The reviewers' directory, made when the first call needs it. */
  directory = async (): Promise<string> => {
    if (this.site.room) return this.site.room;
    this.#room ??= import('../change/room.js').then(({ enterRoom }) =>
      enterRoom({ ...this.site, tree: this.subject.tree }),
    );
    return (await this.#room).directory;
  };

  async close(): Promise<void> {
    (await this.#room?.catch(() => undefined))?.leave();
    this.#room = undefined;
  }
}
