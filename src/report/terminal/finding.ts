// One finding on a terminal: as a line, as a diagnostic, or with its whole debate.
import type { Finding, Severity, Statement, Turn } from '../../model/finding.js';
import { shorten } from '../../support/text.js';
import { bothSides, inline, moveSummary, place, standing } from '../wording.js';
import { cut } from './columns.js';
import { bounded, codeRows, columns, INDENT, paint, prose, wrap, type TextOptions } from './layout.js';

const CODE_LINES = 8;
const COLORS = { critical: 'magenta', high: 'red', medium: 'yellow', low: 'cyan' } as const;

function badge(severity: Severity, options: TextOptions): string {
  const colors = paint(options);
  return colors.bold(colors[COLORS[severity]](severity));
}

export function renderHeadline(finding: Finding, options: TextOptions): string {
  const room = columns(options) - finding.severity.length - finding.id.length - 4;
  const text = cut(`${inline(place(finding))}  ${shorten(inline(finding.claim), 300)}`, room);
  return `${badge(finding.severity, options)}  ${text}  ${paint(options).dim(inline(finding.id))}`;
}

/** Where, what, the code and what to do next. */
export function renderFinding(finding: Finding, options: TextOptions): string {
  const sides = bothSides(finding).flatMap((turn) => turnLines(turn, options));
  return [...diagnostic(finding, options), ...sides].join('\n');
}

/** The diagnostic, then every reviewer's own words and every turn. */
export function renderDebate(finding: Finding, given: TextOptions): string {
  const options = { ...given, verbose: true };
  const { bold } = paint(options);
  const lines = diagnostic(finding, options);
  if (finding.statements.length) lines.push('', bold('Raised'));
  lines.push(...finding.statements.flatMap((statement) => statementLines(statement, options)));
  finding.debate.forEach((turn, index) => {
    if (turn.round !== finding.debate[index - 1]?.round) lines.push('', bold(`Round ${turn.round}`));
    lines.push(...turnLines(turn, options));
  });
  return lines.join('\n');
}

function diagnostic(finding: Finding, options: TextOptions): string[] {
  const { bold, dim } = paint(options);
  const where = `${badge(finding.severity, options)}  ${bold(inline(place(finding)))}`;
  const [claim, id] = [prose(finding.claim, options), dim(inline(finding.id))];
  const oneRow = wrap(`${where}  ${claim}  ${id}`, options, '');
  return [
    ...(oneRow.length === 1 ? oneRow : [...wrap(`${where}  ${id}`, options, ''), ...wrap(claim, options)]),
    ...wrap(inline(standing(finding).join(' · ')), options).map((row) => dim(row)),
    ...(finding.excerpt.length ? excerptLines(finding, options) : quoteLines(finding.evidence, options)),
    ...(finding.suggestion ? wrap(prose(finding.suggestion, options), options) : []),
  ];
}

function excerptLines({ excerpt }: Finding, options: TextOptions): string[] {
  const { dim, green, red } = paint(options);
  const tint = { '+': green, '-': red, ' ': String };
  const { shown, more } = bounded(excerpt, CODE_LINES, options);
  const digits = Math.max(5, String(shown.at(-1)?.line).length + 1);
  const lines = shown.flatMap(({ line, marker, text }) =>
    codeRows(text, digits + 3, options).map((row, index) => {
      const number = (index || marker === '-' ? '' : String(line)).padStart(digits);
      return dim(`${number} │`) + tint[marker](marker + row);
    }),
  );
  return more ? [...lines, dim(`${''.padStart(digits)} │ … ${more} more`)] : lines;
}

function quoteLines(quote: string | null, options: TextOptions): string[] {
  if (!quote?.trim()) return [];
  const { dim } = paint(options);
  const { shown, more } = bounded(quote.trimEnd().split(/\r?\n/), CODE_LINES, options);
  const lines = shown
    .flatMap((text) => codeRows(text, INDENT.length + 2, options))
    .map((row) => `${dim(`${INDENT}│`)} ${row}`);
  return more ? [...lines, dim(`${INDENT}│ … ${more} more`)] : lines;
}

function statementLines(statement: Statement, options: TextOptions): string[] {
  const who = paint(options).bold(inline(`${statement.reviewer} (${statement.severity}):`));
  return [
    ...wrap(`${who} ${prose(statement.claim, options)}`, options),
    ...quoteLines(statement.evidence, options),
    ...(statement.suggestion ? wrap(prose(statement.suggestion, options), options) : []),
  ];
}

function turnLines(turn: Turn, options: TextOptions): string[] {
  const who = paint(options).bold(inline(moveSummary(turn)));
  const reason = turn.reason.trim() ? `: ${prose(turn.reason, options)}` : '';
  const source = turn.evidence && turn.file ? ` (${inline(turn.file)})` : '';
  return [...wrap(who + reason + source, options), ...quoteLines(turn.evidence, options)];
}
