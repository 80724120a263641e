// The report for a terminal. Like every function here, it returns lines without a final newline.
import { isActive } from '../model/finding.js';
import type { Report, ReviewerReport, SkippedFile } from '../model/report.js';
import { plural, shorten } from '../support/text.js';
import { renderFinding, renderHeadline } from './terminal/finding.js';
import { bounded, INDENT, paint, phrases, prose, wrap, type TextOptions } from './terminal/layout.js';
import {
  effort,
  inline,
  place,
  reviewerTroubles,
  setAsideCounts,
  shortfall,
  summary,
  targetSummary,
  TOOL,
  usageSummary,
} from './wording.js';

export { renderDebate, renderFinding, renderHeadline } from './terminal/finding.js';
export type { TextOptions } from './terminal/layout.js';

const FULL_FINDINGS = 20;
const LISTED = 5;

export function renderText(report: Report, options: TextOptions): string {
  if (report.outcome === 'clean' && !options.verbose) {
    return [
      cleanLine(report, options),
      ...troubles(report, options),
      ...fixedLines(report, options),
      ...noteLines(report, options),
    ].join('\n');
  }
  const findings = report.findings.filter((finding) => options.verbose || isActive(finding));
  const { shown } = bounded(
    findings.filter(({ id }) => !options.brief?.includes(id)),
    FULL_FINDINGS,
    options,
  );
  const inFull = new Set(shown);
  return [
    header(report, options),
    ...shown.map((finding) => [renderFinding(finding, options)]),
    findings.filter((finding) => !inFull.has(finding)).map((finding) => renderHeadline(finding, options)),
    [...fixedLines(report, options), ...skippedLines(report, options), ...noteLines(report, options)],
    footer(report, options),
  ]
    .filter((block) => block.length)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

function cleanLine(report: Report, options: TextOptions): string {
  const { bold, green } = paint(options);
  const [clean, ...counts] = summary(report);
  const parts = [
    green(clean),
    ...counts,
    ...setAsideCounts(report),
    inline(targetSummary(report)),
    panel(report, options),
    usageSummary(report.usage),
  ];
  return `${bold(TOOL)}  ${parts.filter(Boolean).join(' · ')}`;
}

function header(report: Report, options: TextOptions): string[] {
  const { bold, yellow } = paint(options);
  const warning = shortfall(report);
  return [
    ...wrap(
      `${bold(TOOL)}  ${inline(targetSummary(report))}   ${panel(report, options)}`.trimEnd(),
      options,
      '',
    ),
    ...(warning ? wrap(bold(yellow(warning)), options, '') : []),
    ...troubles(report, options),
  ];
}

function panel({ reviewers }: Report, options: TextOptions): string {
  const { dim, green, red } = paint(options);
  const state = (reviewer: ReviewerReport) => {
    if (reviewer.status === 'ok') return `${green('✓')} ${effort(reviewer)}`;
    if (reviewer.status === 'skipped') return dim(reviewer.reason === 'self' ? 'skipped (self)' : 'skipped');
    return red(`✗ ${reviewer.status}`);
  };
  return reviewers.map((reviewer) => `${inline(reviewer.name)} ${state(reviewer)}`).join('  ');
}

function troubles(report: Report, options: TextOptions): string[] {
  return reviewerTroubles(report).flatMap((trouble) => wrap(prose(trouble, options), options, '  '));
}

function fixedLines({ fixed }: Report, options: TextOptions): string[] {
  const label = paint(options).green('fixed');
  const { shown, more } = bounded(fixed, LISTED, options);
  return [
    ...shown.flatMap((finding) =>
      wrap(`${label} ${inline(place(finding))}  ${shorten(inline(finding.claim), 200)}`, options, ''),
    ),
    ...(more ? [`${INDENT}and ${more} more`] : []),
  ];
}

function skippedLines({ coverage }: Report, options: TextOptions): string[] {
  const { dim, yellow } = paint(options);
  const list = (label: string, files: SkippedFile[]) => {
    const reasons = bounded([...new Set(files.map(({ reason }) => reason))], LISTED, options);
    const lines = reasons.shown.flatMap((reason) => {
      const { shown, more } = bounded(
        files.filter((file) => file.reason === reason),
        LISTED,
        options,
      );
      const names = shown.map(({ file }) => inline(file)).join(', ') + (more ? ` and ${more} more` : '');
      return wrap(`${label} (${prose(reason.replace(/^unread: /, ''), options)}): ${names}`, options, '');
    });
    return reasons.more
      ? [...lines, `${INDENT}and more, for ${plural(reasons.more, 'other reason')}`]
      : lines;
  };
  return [
    ...list(
      yellow('unread'),
      coverage.skipped.filter(({ unread }) => unread),
    ),
    ...list(
      dim('left out'),
      coverage.skipped.filter(({ unread }) => !unread),
    ),
  ];
}

function noteLines({ notes }: Report, options: TextOptions): string[] {
  return notes.flatMap((note) =>
    wrap(`${paint(options).cyan('note')}  ${prose(note, options)}`, options, ''),
  );
}

function footer(report: Report, options: TextOptions): string[] {
  const first = report.findings.find(isActive);
  const aside = setAsideCounts(report);
  const hints = [
    ...(first ? [`${TOOL} show ${inline(first.id)}`, `${TOOL} dismiss ${inline(first.id)}`] : []),
    ...(aside.length && !options.verbose ? [`${TOOL} show --verbose`] : []),
  ];
  const small = [...phrases([...aside, usageSummary(report.usage)], options), ...phrases(hints, options)];
  return [
    ...phrases([...summary(report), options.ending], options),
    ...small.map((row) => paint(options).dim(row)),
  ];
}
