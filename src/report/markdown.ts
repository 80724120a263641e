// The report for a pull request comment or a job summary.
import { isActive, type Finding, type Turn } from '../model/finding.js';
import type { Report, ReviewerReport } from '../model/report.js';
import { shorten } from '../support/text.js';
import { code, codeBlock, words } from './markdown-text.js';
import {
  bothSides,
  duration,
  effort,
  moveSummary,
  place,
  shortfall,
  standing,
  summary,
  targetSummary,
  TOOL,
  usageSummary,
} from './wording.js';

// GitHub takes 65,536 characters in a comment. Each part has its share, so none crowds out another.
const FINDINGS_ROOM = 40_000;
const LIST_ROOM = 3_000;
const LONGEST_PROSE = 1000;
const CODE_LINES = 12;

const prose = (text: string) => words(shorten(text, LONGEST_PROSE));

export function renderMarkdown(report: Report): string {
  const warning = shortfall(report);
  const { skipped } = report.coverage;
  const files = (unread: boolean) =>
    skipped
      .filter((file) => file.unread === unread)
      .map(({ file, reason }) => `${code(file)}: ${prose(reason)}`);
  const spent = [duration(report.timing.totalMs), usageSummary(report.usage)].filter(Boolean).join(' · ');
  return [
    `## ${TOOL}`,
    warning && `> **${warning}**`,
    `**${summary(report).join(' · ')}**`,
    `${prose(targetSummary(report))} · ${spent}`,
    list(report.reviewers.map(reviewerItem)),
    ...within(report.findings.filter(isActive).map(findingSection), FINDINGS_ROOM),
    titled('Unread', files(true)),
    titled('Notes', report.notes.map(prose)),
    titled('Fixed', report.fixed.map(headline)),
    folded(
      'Set aside',
      report.findings
        .filter((finding) => !isActive(finding))
        .map((finding) => `${headline(finding)} (${words(standing(finding).join(' · '))})`),
    ),
    folded('Left out', files(false)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function within(parts: string[], room: number): string[] {
  const kept = parts.filter((part) => (room -= part.length + 3) >= 0);
  const more = parts.length - kept.length;
  return more ? [...kept, `… and ${more} more, in the JSON and HTML reports.`] : kept;
}

function list(items: string[]): string {
  return within(items, LIST_ROOM)
    .map((item) => `- ${item}`)
    .join('\n');
}

function titled(title: string, items: string[]): string | null {
  return items.length ? `### ${title}\n\n${list(items)}` : null;
}

function folded(title: string, items: string[]): string | null {
  if (!items.length) return null;
  return `<details><summary>${title} (${items.length})</summary>\n\n${list(items)}\n\n</details>`;
}

function reviewerItem(reviewer: ReviewerReport): string {
  const { name, status, reason } = reviewer;
  if (status === 'ok') return `${code(name)} ✓ ${effort(reviewer)}`;
  return `${code(name)} ${status}${reason ? `: ${words(shorten(reason, 400))}` : ''}`;
}

function headline(finding: Finding): string {
  return `${finding.severity} ${code(place(finding))} ${words(shorten(finding.claim, 200))}`;
}

function findingSection(finding: Finding): string {
  return [
    `### ${finding.severity} · ${code(place(finding))}`,
    prose(finding.claim),
    finding.excerpt.length
      ? quote(finding.excerpt.map(({ marker, text }) => marker + text).join('\n'), 'diff')
      : quote(finding.evidence),
    finding.suggestion && `**Suggestion:** ${prose(finding.suggestion)}`,
    ...bothSides(finding).flatMap(turnParts),
    `${words(standing(finding).join(' · '))} · ${code(finding.id)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function turnParts(turn: Turn): (string | null)[] {
  return [`${words(moveSummary(turn))}: ${prose(turn.reason)}`, quote(turn.evidence)];
}

function quote(text: string | null, language = ''): string | null {
  if (!text?.trim()) return null;
  const lines = text.split(/\r?\n/).map((line) => shorten(line, 240));
  return codeBlock(
    [...lines.slice(0, CODE_LINES), ...(lines.length > CODE_LINES ? ['…'] : [])].join('\n'),
    language,
  );
}
