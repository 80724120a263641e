import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import { withLines } from './edits.js';

export const excludeFile = (repository: Repository): string => join(repository.commonDir, 'info/exclude');

/** The text of `info/exclude` with a path, relative to the checkout, kept out of git. */
export function excluding(text: string | null, path: string): string {
  const pattern = `/${path.replaceAll('\\', '/').replace(/[*?[]/g, '\\$&')}`;
  return text?.split(/\r?\n/).includes(pattern) ? text : withLines(text, pattern);
}
