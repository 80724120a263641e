import type { Change, ChangedFile } from '../model/change.js';
import type { Masker } from './masker.js';

function maskFiles(files: ChangedFile[], masker: Masker): ChangedFile[] {
  if (!masker.patterns().length) return files;
  const { mask } = masker;
  const maskLines = (lines: string[]) => {
    const masked = mask(lines.map((line) => line.slice(1)).join('\n')).split('\n');
    return lines.map((line, index) => `${line[0]}${masked[index]}`);
  };
  // Two names can mask to one, and every file needs its own.
  const uses = new Map<string, number>();
  return files.map((file) => {
    const path = mask(file.path);
    const count = (uses.get(path) ?? 0) + 1;
    uses.set(path, count);
    return {
      ...file,
      path: count > 1 ? `${path}~${count}` : path,
      oldPath: file.oldPath && mask(file.oldPath),
      hunks: file.hunks.map((hunk) => ({ ...hunk, lines: maskLines(hunk.lines) })),
    };
  });
}

export function maskChange({ files, messages, title, body }: Change, masker: Masker): Change {
  const { mask } = masker;
  return {
    files: maskFiles(files, masker),
    messages: messages.map(mask),
    title: title && mask(title),
    body: body && mask(body),
  };
}
