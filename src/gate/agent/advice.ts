import { randomBytes } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { template } from '../../package-files.js';
import { printable } from '../../support/text.js';

// Claude Code and Codex replace a hook's text by a preview above about 10,000 characters.
const MAX_REPORT_BYTES = 8000;
const TAIL_BYTES = 800;

export interface Advice {
  forUser: string;
  forModel: string;
}

/** Cuts from the middle: the worst findings come first, and the summary comes last. */
function fit(text: string): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= MAX_REPORT_BYTES) return text;
  const start = bytes.subarray(0, MAX_REPORT_BYTES - TAIL_BYTES).toString();
  const end = bytes.subarray(-TAIL_BYTES).toString();
  return `${start}\n[… cut short: "adversarial-review show" prints the whole report …]\n${end}`;
}

/** What to tell the user and the model, or null if nothing was printed. */
export function adviceFrom(printed: string, missed: string[]): Advice | null {
  const lines = [
    stripVTControlCharacters(printed).trim(),
    ...missed.map((line) => `adversarial-review: ${line}`),
  ];
  const report = fit(printable(lines.filter(Boolean).join('\n')));
  if (!report) return null;
  // The report quotes the repository, which must not be able to close the fence.
  const fence = `review-${randomBytes(6).toString('hex')}`;
  const ending = missed.length ? template('agents/advice-missed.md') : '';
  return { forUser: report, forModel: template('agents/advice.md', { fence, report }) + ending };
}
