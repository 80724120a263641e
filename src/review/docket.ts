import type { Subject } from '../change/subject.js';
import type { ChangedFile } from '../model/change.js';
import { atLeast, BUILTIN, isActive, SEVERITIES, type Finding, type Statement } from '../model/finding.js';
import type { Tracked } from '../model/tracked.js';
import type { Dismissal } from '../store/dismissals.js';
import { compareText, digest } from '../support/text.js';
import { groupBy } from '../support/values.js';
import { bounded, type RawFinding } from './answers/parse.js';
import { settle } from './debate/rules.js';
import { spellings, type Place } from './ground.js';
import { groupFindings, sameIssue } from './grouping/group.js';
import { squeeze } from './quotes.js';
import { compareFindings } from './ranking.js';
import { addKeys, SPREAD_MS } from './recall.js';

/** One reviewer's finding, with where its quote was found. */
export interface Raised extends Statement {
  file: string | null;
  line: number | null;
  place: Place | null;
  /** The files that the reviewer was shown. */
  shown: ChangedFile[];
}

export function raisedBy(
  seat: { name: string; family: string },
  raw: RawFinding,
  place: Place | null,
  shown: ChangedFile[],
): Raised {
  return {
    reviewer: seat.name,
    family: seat.family,
    severity: raw.severity,
    place,
    shown,

    claim: bounded(raw.claim),
    evidence: bounded(raw.evidence),
    suggestion: raw.suggestion && bounded(raw.suggestion),
    file: place ? place.file : (spellings(raw.file && bounded(raw.file)).at(-1) ?? null),
    line: place ? place.line : raw.line,
  };
}

const statementOf = ({ reviewer, family, severity, claim, evidence, suggestion }: Statement): Statement => ({
  reviewer,
  family,
  severity,
  claim,
  evidence,
  suggestion,
});

const bySeverity = (a: Statement, b: Statement) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

function isKnownAs(
  group: Pick<Raised, 'file' | 'claim' | 'evidence'>[],
  file: string | null,
  wordings: { claim: string; evidence: string }[],
): boolean {
  return group.some(
    (raised) => raised.file === file && wordings.some((wording) => sameIssue(raised, { ...wording, file })),
  );
}

/** What earlier runs and the user know, for every subject of one review. */
export interface Past {
  stored: Tracked[];
  dismissals: Dismissal[];
  familyOf: (reviewer: string) => string | undefined;
  /** Whether a file's content is kept from models. */
  isWithheld: (path: string) => boolean;
  /** The ids that this review has given out. */
  issued: Set<string>;
}

/** The findings of one subject: those recalled, and those raised since. */
export class Docket {
  open: Tracked[] = [];
  fixed: Tracked[] = [];
  /** The whole change as one hash. */
  readonly changeHash: string;

  constructor(
    private readonly subject: Subject,
    private readonly past: Past,
  ) {
    this.changeHash = digest(subject.change.files.map(({ hash }) => hash).join());
  }

  /** The findings that count and may be put to a model, most serious first. */
  active(): Tracked[] {
    return this.open
      .filter(({ finding }) => isActive(finding) && !this.past.isWithheld(finding.file ?? ''))
      .sort((a, b) => compareFindings(a.finding, b.finding));
  }

  /** Active findings of earlier changes, which this one may have fixed. */
  ridingAlong(): Tracked[] {
    return this.active().filter(
      ({ raisedOn, finding }) => raisedOn !== this.changeHash && finding.file !== null,
    );
  }

  isDismissed = ({ id }: Finding): boolean => this.past.dismissals.some((each) => each.id === id);

  /** Whether the user has dismissed this issue, or has already been shown it. */
  knows(issue: Pick<Raised, 'file' | 'claim' | 'evidence'>): boolean {
    const open = this.open.map(({ finding }) => ({ file: finding.file, wordings: finding.statements }));
    return [...open, ...this.past.dismissals].some(({ file, wordings }) =>
      isKnownAs([issue], file, wordings),
    );
  }

  settle(finding: Finding): void {
    settle(finding, this.past.familyOf);
    finding.dismissed = this.isDismissed(finding);
  }

  /** `independent` is false for a critic's additions, since it has seen the others' findings. */
  admit(raised: Raised[], independent: boolean): void {
    const riding = this.ridingAlong();
    const earlier = this.open.filter(({ finding }) => !independent || finding.status !== 'withdrawn');
    for (const part of groupBy(raised, ({ place }) => place !== null).values()) {
      for (const group of groupFindings(part)) {
        const grounded = group[0]?.place !== null;
        const known = earlier.find(
          ({ finding }) => finding.grounded >= grounded && isKnownAs(group, finding.file, finding.statements),
        );
        if (!known)
          this.#add(group.toSorted((a, b) => bySeverity(a, b) || compareText(a.reviewer, b.reviewer)));
        else if (independent && !riding.includes(known)) this.#join(known, group);
      }
    }
  }

  /** Makes one finding of two that a critic says are the same. */
  merge(duplicate: Tracked, into: Tracked): void {
    this.#join(into, duplicate.finding.statements);
    into.keys.push(...duplicate.keys);
    into.anchors.push(...duplicate.anchors);
    this.open = this.open.filter((each) => each !== duplicate);
    this.merged.push(duplicate);
  }

  /** Findings that are now part of another, and must leave the store. */
  readonly merged: Tracked[] = [];

  #join({ finding }: Tracked, statements: Statement[]): void {
    for (const statement of statements) {
      const said = finding.statements.some(
        (each) => each.reviewer === statement.reviewer && each.claim === statement.claim,
      );
      if (!said) finding.statements.push(statementOf(statement));
      if (atLeast(statement.severity, finding.severity)) finding.severity = statement.severity;
    }
    this.settle(finding);
  }

  /** The id that the same issue had before, or a new one from its code. Another issue's id is never reused. */
  #identify(group: Raised[], { file, claim, evidence, place }: Raised): { id: string; key: string } {
    const { stored, dismissals } = this.past;
    const free = (id: string) =>
      !this.open.some(
        ({ finding }) => finding.id === id && finding.status !== 'withdrawn' && finding.grounded,
      );
    const dismissal = dismissals.find(
      (each) =>
        !each.reviewers.includes(BUILTIN) && free(each.id) && isKnownAs(group, each.file, each.wordings),
    );
    const before = stored.find(({ finding }) =>
      dismissal
        ? finding.id === dismissal.id
        : free(finding.id) && isKnownAs(group, finding.file, finding.statements),
    );
    let id = dismissal?.id ?? before?.finding.id;
    if (!id) {
      const taken = new Set(
        [
          ...[...stored, ...this.open].map(({ finding }) => finding),
          ...dismissals,
          ...this.subject.checks,
        ].map((each) => each.id),
      );
      id = digest(file ?? '', squeeze(place?.anchor.pieces.join('') ?? evidence)).slice(0, 6);
      while (taken.has(id) || this.past.issued.has(id)) id = digest(id, claim).slice(0, 6);
      this.past.issued.add(id);
    }
    return { id, key: before?.key ?? digest(id, claim) };
  }

  #add(group: Raised[]): void {
    const [lead] = group as [Raised];
    const { severity, file, line, claim, evidence, place } = lead;
    const { id, key } = this.#identify(group, lead);
    const finding: Finding = {
      id,
      severity,
      file,
      line,
      claim,
      evidence,
      suggestion: group.find((each) => each.suggestion)?.suggestion ?? null,
      reviewers: [],
      grounded: place !== null,
      status: 'solo',
      dismissed: false,
      state: 'new',
      inChange: place?.inChange ?? false,
      oneFamily: false,
      excerpt: place?.excerpt ?? [],
      statements: group.map(statementOf),
      debate: [],
    };
    const { keys = [], branches = [] } = this.past.stored.find((each) => each.key === key) ?? {};
    const tracked: Tracked = {
      key,
      finding,
      anchors: place ? [place.anchor] : [],
      // A quote of old code stands on every branch, whether or not the change is there.
      spreadsUntil: place?.touched ? Date.now() + SPREAD_MS : 0,
      keys,
      branches,
      raisedOn: this.changeHash,
      debated: 'quick',
      resolvedBy: null,
      fixed: false,
      seenAt: 0,
    };
    const own = lead.shown.filter(({ path }) => path === file);
    addKeys(tracked, own.length ? own : lead.shown, this.subject.branch);
    this.settle(finding);
    this.open = [...this.open.filter((each) => each.finding.id !== id), tracked];
  }
}
