import { isUtf8 } from 'node:buffer';
import { accessSync, constants, existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { codeOf, messageOf, UserError } from '../../model/errors.js';
import { writeAtomic } from '../../support/files.js';
import { removeIfEmpty } from '../edits.js';
import { isUnedited } from './texts.js';

export interface Edit {
  path: string;
  result: 'written' | 'unchanged' | 'removed' | 'kept' | 'failed';
  reason?: string;
}

/** Changes one file. Null stands for no file; undefined from `change` keeps a file that is not ours. */
export function editFile(path: string, change: (text: string | null) => string | null | undefined): Edit {
  try {
    const bytes = existsSync(path) ? readFileSync(path) : null;
    if (bytes && !isUtf8(bytes)) throw new UserError('it is not UTF-8. Convert it, then run this again.');
    const before = bytes && bytes.toString();
    const after = change(before);
    if (after === undefined) return { path, result: 'kept', reason: 'it has your own text in it' };
    if (after === before) return { path, result: 'unchanged' };
    // An atomic write would get round a file's being read-only.
    if (before !== null) accessSync(path, constants.W_OK);
    if (after !== null) writeAtomic(path, after, { durable: true });
    else remove(path);
    return { path, result: after === null ? 'removed' : 'written' };
  } catch (error) {
    if (!(error instanceof UserError) && !codeOf(error)) throw error;
    return { path, result: 'failed', reason: messageOf(error) };
  }
}

function remove(path: string): void {
  rmSync(path);
  if (basename(dirname(path)) === 'adversarial-review') removeIfEmpty(dirname(path));
}

/** Writes, or with null removes, a skill or command, unless the user wrote or edited the one that is there. */
export function editGenerated(path: string, text: string | null): Edit {
  return editFile(path, (old) => (old === null || isUnedited(old) ? text : undefined));
}

/** Changes a JSON settings file. One that is left empty is removed, unless it is a link to a file kept elsewhere. */
export function editSettings(path: string, change: (text: string) => string): Edit {
  return editFile(path, (old) => {
    const before = old?.trim() ? old : '{}\n';
    const after = change(before);
    if (after === before) return old;
    return after === '{}\n' && !lstatSync(path).isSymbolicLink() ? null : after;
  });
}
