import type { StructuredPatch } from 'diff';
import type { Hunk } from '../model/change.js';

export function hunksOf(patches: StructuredPatch[]): Hunk[] {
  return patches.flatMap(({ hunks }) =>
    hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines: lines.filter((line) => !line.startsWith('\\')).map((line) => line.replace(/\r$/, '') || ' '),
    })),
  );
}

/** What a reader of the hunks alone would miss. A mode of zeros, or none, stands for no file. */
export function noteOn(patches: StructuredPatch[], oldMode = '', mode = ''): string | null {
  const lines = patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  const crlf = (markers: string) =>
    lines.some((line) => markers.includes(line[0] ?? '?') && line.endsWith('\r'));
  const modes = [oldMode, mode].filter((each) => Number(each));
  const notes = [
    modes.at(-1) === '120000' && 'symlink',
    modes.at(-1) === '160000' && 'submodule',
    modes.length === 2 && oldMode !== mode && `mode ${oldMode} to ${mode}`,
    modes.length === 1 && mode === '100755' && 'executable',
    crlf('+') && !crlf('- ') && 'new lines end in CRLF',
  ];
  return notes.filter(Boolean).join(', ') || null;
}
