import type { ChangedFile } from '../model/change.js';
import { digest } from '../support/text.js';

export type Patch = Pick<ChangedFile, 'hash' | 'steps'>;

/** Hashes of the runs of commits that end at `end`, shortest first. A run of one is that commit's own hash. */
function* runsEndingAt(steps: string[], end: number): Generator<string> {
  let hash = '';
  for (let start = end - 1; start >= 0; start--) {
    const step = steps[start] ?? '';
    yield (hash = hash ? digest(step, hash) : step);
  }
}

/**
 * What reading a file's net patch records: that patch, and every run of commits that leads up to it. An
 * earlier commit alone is not recorded, since the reader never saw the file as that commit left it.
 */
export function marksOf({ hash, steps }: Patch): string[] {
  return [hash, ...runsEndingAt(steps, steps.length)];
}

/** Whether `marks` holds the net patch, or runs of commits that add up to it. */
export function isCovered({ hash, steps }: Patch, marks: ReadonlySet<string>): boolean {
  if (marks.has(hash)) return true;
  const deadEnds = new Set<number>();
  function covered(end: number): boolean {
    if (end === 0) return true;
    if (deadEnds.has(end)) return false;
    let start = end;
    for (const run of runsEndingAt(steps, end)) {
      start--;
      if (marks.has(run) && covered(start)) return true;
    }
    deadEnds.add(end);
    return false;
  }
  return steps.length > 0 && covered(steps.length);
}
