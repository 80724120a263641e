import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import type { Change } from '../model/change.js';
import { messageOf, UserError } from '../model/errors.js';
import { atLeast, isActive, SEVERITIES, type Severity } from '../model/finding.js';
import { FORMATS, type Format, type Report } from '../model/report.js';
import { renderReport } from '../report/render.js';
import { choose } from '../support/suggest.js';
import { textOptionsFor } from '../support/terminal.js';

export interface OutputFlags {
  format?: string;
  out?: string[];
  failOn?: string;
  verbose?: boolean;
}

export interface Outputs {
  format: Format;
  files: { path: string; format: Format }[];
  failOn: Severity | null;
  verbose: boolean;
}

const EXTENSIONS: Record<string, Format> = {
  '.txt': 'text',
  '.json': 'json',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.html': 'html',
  '.htm': 'html',
  '.sarif': 'sarif',
};

function formatOf(path: string): Format {
  const format = EXTENSIONS[extname(path.toLowerCase().replace(/\.sarif\.json$/, '.sarif'))];
  if (format) return format;
  throw new UserError(
    `--out: cannot tell the format of ${path}. End it in ${Object.keys(EXTENSIONS).join(', ')}.`,
  );
}

/** Checked before the review, so that a typing mistake costs nothing. */
export function outputsFrom({ format, out = [], failOn, verbose = false }: OutputFlags): Outputs {
  return {
    format: choose('--format', format ?? (process.stdout.isTTY ? 'text' : 'json'), FORMATS),
    files: out.map((path) => ({ path, format: formatOf(path) })),
    failOn: failOn === undefined ? null : choose('--fail-on', failOn, SEVERITIES),
    verbose,
  };
}

export function exitCodeOf({ findings, outcome }: Report, failOn: Severity | null): number {
  if (!failOn) return 0;
  if (findings.some((finding) => isActive(finding) && atLeast(finding.severity, failOn))) return 1;
  return outcome === 'partial' || outcome === 'not-reviewed' ? 3 : 0;
}

export const print = (text: string): void =>
  void process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);

/** Prints a report, writes its files and sets the exit code. `text` takes the place of the text format on stdout. */
export async function deliver(
  report: Report,
  change: Change | null,
  { format, files, failOn, verbose }: Outputs,
  text?: string,
): Promise<void> {
  print(
    format === 'text' && text
      ? text
      : await renderReport(format, report, change, { ...textOptionsFor(process.stdout), verbose }),
  );
  process.exitCode = exitCodeOf(report, failOn);
  for (const { path, format: own } of files) {
    const content = await renderReport(own, report, change, { color: false, width: Infinity, verbose });
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content.endsWith('\n') ? content : `${content}\n`);
    } catch (error) {
      throw new UserError(
        `--out: ${messageOf(error)}. Write it elsewhere with "adversarial-review show --out FILE".`,
      );
    }
  }
}
