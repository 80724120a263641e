import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../model/errors.js';
import type { AnswerFile } from '../review/own-panel.js';
import { readText } from '../support/files.js';

const MAX_BYTES = 16 << 20;

/** `auditor.json` and `auditor.defend.json` both come from `auditor`. */
export function readAnswerFiles(paths: string[]): AnswerFile[] {
  return paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile())
      throw new UserError(`There is no answer file ${path}. Save each subagent's answer as NAME.json.`);
    if (stats.size > MAX_BYTES)
      throw new UserError(`${path} is larger than the limit of 16 MB. Save only the answer in it.`);
    const name = basename(path).replace(/([._-](review|critique|defend|defen[cs]e))?(\.[a-z]+)?$/i, '');
    return { name: name || basename(path), text: readText(path) ?? '' };
  });
}
