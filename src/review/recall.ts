import type { Subject } from '../change/subject.js';
import { MASK } from '../checks/masker.js';
import type { ChangedFile } from '../model/change.js';
import type { Tracked } from '../model/tracked.js';
import { marksOf } from '../store/ledger.js';
import { unique } from '../support/values.js';
import { currentPath, follow } from './anchors.js';
import type { Evidence } from './evidence.js';

const MAX_KEYS = 200;
// A name that was masked, or is not UTF-8, no longer leads to its file.
const UNOPENABLE = [MASK, '\ufffd'];

export const keysOf = (files: ChangedFile[]): string[] =>
  unique(files.flatMap((file) => [...marksOf(file), ...file.steps]));

export function addKeys(tracked: Tracked, files: ChangedFile[], branch: string | null): void {
  tracked.keys = unique([...keysOf(files), ...tracked.keys]).slice(0, MAX_KEYS);
  tracked.branches = unique([...tracked.branches, ...(branch === null ? [] : [branch])]);
  tracked.seenAt = Date.now();
}

/**
 * The stored findings that concern a subject: those raised on one of its patches, on its branch, or on code
 * that it adds. Whether one is open is decided afresh from the code, so a fix that is undone reopens it.
 */
export async function recall(stored: Tracked[], { change, branch, tree }: Subject, evidence: Evidence) {
  const { corpus } = evidence;
  const keys = new Set(stored.length ? keysOf(change.files) : []);
  const samePatch = (each: Tracked) => each.keys.some((key) => keys.has(key));
  const sameBranch = (each: Tracked) => branch !== null && each.branches.includes(branch);
  const sameFile = ({ anchor }: Tracked) =>
    anchor?.file && corpus.changed.has(currentPath(corpus, anchor.file));
  const candidates = stored.filter(
    (each) =>
      samePatch(each) ||
      (each.anchor && each.finding.status !== 'withdrawn' && (sameBranch(each) || sameFile(each))),
  );
  const paths = candidates.flatMap(({ anchor, resolvedBy }) =>
    [anchor?.file ?? [], resolvedBy?.file ?? []].flat(),
  );
  await evidence.load(
    [],
    paths.map((path) => currentPath(corpus, path)),
  );

  const open: Tracked[] = [];
  const fixed: Tracked[] = [];
  for (const tracked of candidates) {
    const { anchor, resolvedBy, finding } = tracked;
    const { stands, place } = anchor ? follow(corpus, anchor, finding.line) : { stands: true, place: null };
    const related = samePatch(tracked) || sameBranch(tracked);
    const concerns = anchor?.file === null ? stands && related : related || place?.touched;
    // Without the file at hand, code that is not in sight may still be there.
    const gone = !stands && tree !== null && !UNOPENABLE.some((mark) => anchor?.file?.includes(mark));
    if (!concerns) continue;
    if (gone || (resolvedBy && follow(corpus, resolvedBy).stands)) {
      if (!tracked.fixed) fixed.push(Object.assign(tracked, { fixed: true }));
      continue;
    }
    if (place && anchor) {
      Object.assign(finding, { file: place.file, line: place.line, excerpt: place.excerpt });
      anchor.file = place.file;
    }
    finding.state = 'open';
    tracked.fixed = false;
    const file = corpus.changed.get(finding.file ?? '');
    addKeys(tracked, file ? [file] : [], branch);
    open.push(tracked);
  }
  return { open, fixed };
}
