// Annotations for GitHub Actions: one workflow command for each finding that counts.
import { isActive, type Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { printable, shorten } from '../support/text.js';
import { caveats, inline, paragraphs, shortfall, summary, TOOL } from './wording.js';

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'notice' };

export function renderGithub(report: Report): string {
  const overview = [summary(report).join(' · '), ...caveats(report).map(inline)];
  // GitHub shows ten annotations of each level per step, so the overview goes first.
  return [
    command(shortfall(report) ? 'warning' : 'notice', { title: TOOL }, overview),
    ...report.findings.filter(isActive).map(annotation),
  ].join('\n');
}

function annotation(finding: Finding): string {
  const { file, line, severity } = finding;
  return command(
    LEVELS[severity],
    { file, line: file === null ? null : line, title: `${TOOL}: ${severity}` },
    paragraphs(finding),
  );
}

function command(level: string, properties: Record<string, string | number | null>, lines: string[]): string {
  const fields = Object.entries(properties)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key}=${escape(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level} ${fields.join(',')}::${escape(lines.map((line) => shorten(line, 1000)).join('\n'))}`;
}

function escape(text: string): string {
  // The runner also knows an older command syntax, `##[name]`, anywhere in a line.
  return printable(text).replace(/[%\n]/g, encodeURIComponent).replaceAll('##[', '## [');
}
