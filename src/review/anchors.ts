import { MASK } from '../checks/masker.js';
import type { Anchor } from '../model/tracked.js';
import { diffViews, fileViews, placeIn, textViews, type Corpus, type Place } from './ground.js';
import { matchesOf } from './quotes.js';

// A name that was masked, or is not UTF-8, no longer leads to its file.
const UNOPENABLE = [MASK, '\ufffd'];

export interface Whereabouts {
  /** Null when the file is not at hand, so that the code may well be there. */
  stands: boolean | null;
  place: Place | null;
}

/** Where an anchor's file is now, after any rename in the change. */
export function currentPath(corpus: Corpus, path: string): string {
  if (corpus.changed.has(path)) return path;
  return corpus.change.files.find(({ oldPath }) => oldPath === path)?.path ?? path;
}

/**
 * Whether quoted code still stands, and where. For a quote of removed lines, standing means still removed.
 * `hasFiles` is false when there is only a diff.
 */
export function follow(
  corpus: Corpus,
  anchor: Anchor,
  hasFiles: boolean,
  hint: number | null = null,
): Whereabouts {
  // What is masked may differ from run to run.
  const reading = anchor.pieces.flatMap((piece) => piece.split(MASK));
  if (anchor.file === null) {
    return { stands: textViews(corpus).some((view) => matchesOf(view, reading).length > 0), place: null };
  }

  const file = currentPath(corpus, anchor.file);
  if (anchor.remaining !== null) {
    const [now] = [...fileViews(corpus, file), ...diffViews(corpus, file)];
    if (now && matchesOf(now, reading).length > anchor.remaining) return { stands: false, place: null };
    const place = placeIn(corpus, file, reading, hint);
    return { stands: corpus.files.has(file) || null, place: place?.anchor.remaining === null ? null : place };
  }

  let place = placeIn(corpus, file, reading, hint, true);
  // Code that left its file, or whose file is gone, has only moved if the change adds it to another.
  if (!place && (!corpus.files.has(file) || placeIn(corpus, file, reading, hint))) {
    for (const other of corpus.changed.keys()) {
      const moved = placeIn(corpus, other, reading, null, true);
      if (moved?.touched) place ??= moved;
    }
  }
  const certain = hasFiles && !UNOPENABLE.some((mark) => file.includes(mark));
  return { stands: place ? true : certain ? false : null, place };
}
