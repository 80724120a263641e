import { MASK } from '../checks/masker.js';
import type { Anchor } from '../model/tracked.js';
import { diffViews, fileViews, placeIn, textViews, type Corpus, type Place } from './ground.js';
import { matchesOf } from './quotes.js';

/** Where an anchor's file is now, after any rename in the change. */
export function currentPath(corpus: Corpus, path: string): string {
  return corpus.changed.has(path)
    ? path
    : (corpus.change.files.find(({ oldPath }) => oldPath === path)?.path ?? path);
}

/** Whether quoted code still stands, and where. For a quote of removed lines, standing means still removed. */
export function follow(
  corpus: Corpus,
  anchor: Anchor,
  hint: number | null = null,
): { stands: boolean; place: Place | null } {
  // What is masked may differ from run to run.
  const reading = anchor.pieces.flatMap((piece) => piece.split(MASK));
  if (anchor.file === null)
    return { stands: textViews(corpus).some((view) => matchesOf(view, reading).length > 0), place: null };

  const file = currentPath(corpus, anchor.file);
  if (anchor.remaining !== null) {
    const [now] = [...fileViews(corpus, file), ...diffViews(corpus, file)];
    const stands = !now || matchesOf(now, reading).length <= anchor.remaining;
    const place = stands ? placeIn(corpus, file, reading, hint) : null;
    return { stands, place: place?.anchor.remaining === null ? null : place };
  }
  let place = placeIn(corpus, file, reading, hint, true);
  // Code that the change takes out of its file and adds to another has only moved.
  if (!place && placeIn(corpus, file, reading, hint)) {
    for (const other of corpus.changed.keys()) {
      const moved = placeIn(corpus, other, reading, null, true);
      if (moved?.touched) place ??= moved;
    }
  }
  return { stands: place !== null, place };
}
