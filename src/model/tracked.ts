import type { Finding } from './finding.js';
import type { Depth } from './report.js';

/** Quoted code, kept so that a later run can tell whether it still stands. */
export interface Anchor {
  file: string | null;
  /** All of them must be there. */
  pieces: string[];
  /** For a quote of removed lines: how often the file still held them. More than that, and they are back. */
  remaining: number | null;
}

export const MAX_KEYS = 200;

/** A finding with what it takes to follow it from run to run. */
export interface Tracked {
  /** Unique in the store. */
  key: string;
  finding: Finding;
  /** Its quote under each name that the file has had, and the quotes of its duplicates. None if it is ungrounded. */
  anchors: Anchor[];
  /** The patch hashes that it was seen with. Any change that holds one of them shows it. */
  keys: string[];
  branches: string[];
  /** Until when it also shows on other branches that have its code. */
  spreadsUntil: number;
  /** The change that it was raised on, as one hash. */
  raisedOn: string;
  /** How far its debate has been taken. */
  debated: Depth;
  /** The code that a reviewer said resolves it. */
  resolvedBy: Anchor | null;
  fixed: boolean;
  seenAt: number;
}
