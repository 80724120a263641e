import type { Subject } from '../change/subject.js';
import type { ChangedFile } from '../model/change.js';
import { MAX_KEYS, type Tracked } from '../model/tracked.js';
import { marksOf } from '../store/ledger.js';
import { groupBy, unique } from '../support/values.js';
import { currentPath, follow, type Whereabouts } from './anchors.js';
import type { Evidence } from './evidence.js';
import type { Corpus } from './ground.js';

/** How long a finding follows its code onto further branches. One that was merged does not haunt them all. */
export const SPREAD_MS = 7 * 24 * 3600 * 1000;

export const keysOf = (files: ChangedFile[]): string[] =>
  unique(files.flatMap((file) => [...marksOf(file), ...file.steps]));

export function addKeys(tracked: Tracked, files: ChangedFile[], branch: string | null): void {
  tracked.keys = unique([...keysOf(files), ...tracked.keys]).slice(0, MAX_KEYS);
  tracked.branches = unique([...tracked.branches, ...(branch === null ? [] : [branch])]);
  tracked.seenAt = Date.now();
}

/** The first of a finding's anchors that stands. It is gone if none does and one is known not to. */
function whereabouts(corpus: Corpus, tracked: Tracked, hasFiles: boolean): Whereabouts {
  const all = tracked.anchors.map((anchor) => ({
    anchor,
    ...follow(corpus, anchor, hasFiles, tracked.finding.line),
  }));
  const found = all.find(({ stands }) => stands) ?? all.find(({ stands }) => stands === false) ?? all[0];
  const file = found?.place?.file;
  // The old name is kept too, as other branches still have it.
  if (found && file && !tracked.anchors.some((anchor) => anchor.file === file))
    tracked.anchors.push({ ...found.anchor, file });
  return found ?? { stands: null, place: null };
}

/** Equal lines give equal findings. When two now point at one line, the one that came further has lost its own. */
function displaced(open: { tracked: Tracked; moved: number }[]): Tracked[] {
  const alike = groupBy(
    open.filter(({ tracked }) => tracked.anchors[0]?.remaining === null),
    ({ tracked: { finding } }) =>
      JSON.stringify([finding.file, finding.line, finding.evidence, finding.claim]),
  );
  return [...alike.values()].flatMap((group) =>
    group
      .sort((a, b) => a.moved - b.moved)
      .slice(1)
      .map(({ tracked }) => tracked),
  );
}

/**
 * The stored findings that concern a subject: those raised on one of its patches, on its branch, or on code
 * that it has. Whether one is open is decided afresh from the code, so a fix that is undone reopens it.
 */
export async function recall(stored: Tracked[], subject: Subject, changeHash: string, evidence: Evidence) {
  const { change, branch, tree } = subject;
  const { corpus } = evidence;
  const keys = new Set(stored.length ? keysOf(change.files) : []);
  const filesOf = ({ anchors, resolvedBy }: Tracked) =>
    [...anchors, resolvedBy].flatMap((anchor) => (anchor?.file ? currentPath(corpus, anchor.file) : []));
  const samePatch = (each: Tracked) => each.keys.some((key) => keys.has(key));
  const sameBranch = (each: Tracked) => branch !== null && each.branches.includes(branch);
  const spreads = (each: Tracked) => branch !== null && Date.now() < each.spreadsUntil;
  const sameFile = (each: Tracked) => filesOf(each).some((path) => corpus.changed.has(path));
  const standing = ({ finding }: Tracked) => finding.grounded && finding.status !== 'withdrawn';
  const candidates = stored.filter(
    (each) => samePatch(each) || (standing(each) && (sameBranch(each) || spreads(each) || sameFile(each))),
  );
  await evidence.load([], candidates.flatMap(filesOf));

  const open: { tracked: Tracked; moved: number }[] = [];
  const closed: Tracked[] = [];
  for (const tracked of candidates) {
    const { resolvedBy, finding } = tracked;
    const { stands, place } = whereabouts(corpus, tracked, tree !== null);
    const related = samePatch(tracked) || sameBranch(tracked);
    const aboutText = finding.grounded && finding.file === null;
    if (!(aboutText ? related && stands : related || place?.touched || (stands && spreads(tracked))))
      continue;
    // On the very change that it was raised on, no fix can be in place.
    const resolved =
      resolvedBy && tracked.raisedOn !== changeHash && follow(corpus, resolvedBy, tree !== null).stands;
    if (stands === false || resolved) {
      if (related) closed.push(tracked);
      continue;
    }
    open.push({ tracked, moved: Math.abs((place?.line ?? 0) - (finding.line ?? 0)) });
    if (place) Object.assign(finding, { file: place.file, line: place.line, excerpt: place.excerpt });
    finding.state = 'open';
    const file = corpus.changed.get(finding.file ?? '');
    addKeys(tracked, file ? [file] : [], branch);
  }

  closed.push(...displaced(open));
  const fixed = closed.filter((tracked) => !tracked.fixed);
  for (const tracked of [...open.map((each) => each.tracked), ...closed])
    tracked.fixed = closed.includes(tracked);
  return { open: open.map(({ tracked }) => tracked).filter((tracked) => !tracked.fixed), fixed };
}
