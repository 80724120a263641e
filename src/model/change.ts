/** One run of a unified diff. Each line keeps its marker: a space, `+` or `-`. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: string[];
}

export interface ChangedFile {
  path: string;
  /** The path before a rename. */
  oldPath: string | null;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** What the hunks do not show: a mode change, or that this is a symlink or a submodule. */
  note: string | null;
  hunks: Hunk[];
  /** Why no model gets this file's content. Such a file is listed, and has no hunks. */
  leftOut: 'binary' | 'generated' | 'ignored' | 'key file' | 'too large' | null;
  /** Hash of the net patch, without line numbers. */
  hash: string;
  /** Hash of the file's patch in each commit that touched it, oldest first. Empty when unknown. */
  steps: string[];
}

/** Everything that is about to be published, masked. Nothing else may reach a prompt. */
export interface Change {
  files: ChangedFile[];
  /** Commit and tag messages, oldest first. */
  messages: string[];
  title: string | null;
  body: string | null;
}

/** Past this many lines of diff, memory matters more than convenience. */
export const HUGE_LINES = 50_000;

export function lineCount({ files }: Change): number {
  return files.flatMap(({ hunks }) => hunks).reduce((sum, { lines }) => sum + lines.length, 0);
}

export interface NumberedLine {
  /** The line's number in the new file; for a removed line, that of the line that follows it. */
  line: number;
  marker: ' ' | '+' | '-';
  text: string;
}

export function numberedLines(hunk: Hunk): NumberedLine[] {
  let next = Math.max(hunk.newStart, 1);
  return hunk.lines.map((raw) => {
    const marker = raw[0] === '+' || raw[0] === '-' ? raw[0] : ' ';
    return { line: marker === '-' ? next : next++, marker, text: raw.slice(1) };
  });
}
