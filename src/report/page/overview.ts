// The parts of the page that are about the run: its result, reviewers, coverage, time and cost.
import type { Report, ReviewerReport } from '../../model/report.js';
import { plural } from '../../support/text.js';
import {
  caveats,
  coverageSummary,
  duration,
  effort,
  place,
  summary,
  targetSummary,
  usageSummary,
} from '../wording.js';
import { markup, prose, type Markup } from './markup.js';

export function resultSection(report: Report): Markup {
  const facts = [
    targetSummary(report),
    `${report.depth} depth`,
    duration(report.timing.totalMs),
    usageSummary(report.usage),
  ];
  return markup`<section class="result outcome-${report.outcome}">
    <h2>${summary(report).join(' · ')}</h2>
    <p class="muted">${facts.filter(Boolean).join(' · ')} · <time>${report.createdAt}</time></p>
    ${caveats(report).map((caveat) => markup`<p>${prose(caveat)}</p>`)}</section>`;
}

export function fixedSection({ fixed }: Report): Markup | false {
  const items = fixed.map(
    (finding) => markup`<li><code>${place(finding)}</code> ${prose(finding.claim)}</li>`,
  );
  return items.length > 0 && markup`<section><h2>Fixed</h2><ul>${items}</ul></section>`;
}

export function reviewersSection({ reviewers }: Report): Markup | false {
  const headings = ['Reviewer', 'Model', 'Status', 'Time', 'Calls', 'Tokens and cost'];
  return (
    reviewers.length > 0 &&
    markup`<section><h2>Reviewers</h2><table>
    <thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${reviewers.map(reviewerRow)}</tbody></table></section>`
  );
}

function reviewerRow(reviewer: ReviewerReport): Markup {
  const { name, model, status, reason, usage, ms } = reviewer;
  const time = status === 'ok' ? effort(reviewer) : ms > 0 && duration(ms);
  const cells = [model, reason ? `${status}: ${reason}` : status, time, usage.calls, usageSummary(usage)];
  return markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
}

export function coverageSection(report: Report): Markup {
  const { reviewed, skipped } = report.coverage;
  const group = (label: string, files: { file: string; reason?: string }[], open: boolean) =>
    files.length > 0 &&
    markup`<details${open && ' open'}><summary>${plural(files.length, 'file')} ${label}</summary><ul>${files.map(({ file, reason }) => markup`<li><code>${file}</code> <span class="muted">${reason}</span></li>`)}</ul></details>`;
  return markup`<section><h2>Coverage</h2><p>${coverageSummary(report)}</p>
    ${group(
      'unread',
      skipped.filter(({ unread }) => unread),
      true,
    )}
    ${group(
      'left out',
      skipped.filter(({ unread }) => !unread),
      false,
    )}
    ${group(
      'read',
      reviewed.map((file) => ({ file })),
      false,
    )}</section>`;
}
