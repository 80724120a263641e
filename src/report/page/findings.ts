// The findings on the page, each beside its code, and the filters above them.
import type { Change } from '../../model/change.js';
import { SEVERITIES, STATUSES, type Finding, type Statement, type Turn } from '../../model/finding.js';
import { plural } from '../../support/text.js';
import { moveSummary, place, SET_ASIDE_WORDS, setAside, standing } from '../wording.js';
import { findingCode, quoteBlock } from './diff.js';
import { markup, prose, type Markup } from './markup.js';

const statusOf = (finding: Finding) => setAside(finding) ?? finding.status;

export function findingsSection(findings: Finding[], change: Change | null): Markup | false {
  if (!findings.length) return false;
  const reviewers = [...new Set(findings.flatMap((finding) => finding.reviewers))].sort();
  const filter = (name: string, values: readonly string[], valuesOf: (finding: Finding) => string[]) =>
    markup`<fieldset><legend>${name}</legend>${values.map((value) => {
      const count = findings.filter((finding) => valuesOf(finding).includes(value)).length;
      const checked = !(name === 'status' && value in SET_ASIDE_WORDS);
      return (
        count > 0 &&
        markup`<label><input type="checkbox" name="${name}" value="${value}"${checked && ' checked'}> ${value} <span class="muted">${count}</span></label>`
      );
    })}</fieldset>`;
  return markup`<section id="findings"><h2>Findings</h2>
    <div id="filters" hidden>
      ${filter('severity', SEVERITIES, ({ severity }) => [severity])}
      ${filter('status', [...STATUSES, 'dismissed', 'ungrounded'], (finding) => [statusOf(finding)])}
      ${filter('reviewer', reviewers, (finding) => finding.reviewers)}
      <p class="muted"><span id="shown" role="status"></span> · <kbd>j</kbd> next, <kbd>k</kbd> previous</p>
    </div>
    ${findings.map((finding) => card(finding, change))}</section>`;
}

function card(finding: Finding, change: Change | null): Markup {
  const { id, severity, statements, debate } = finding;
  const facets = { severity: [severity], status: [statusOf(finding)], reviewer: finding.reviewers };
  const thread = [...statements.map(statementItem), ...debate.map(turnItem)];
  return markup`<article class="finding ${severity}" id="finding-${id}" tabindex="-1" data-facets="${JSON.stringify(facets)}">
    <div class="words">
      <h3><span class="badge ${severity}">${severity}</span> <code>${place(finding)}</code> <a class="muted" href="#finding-${id}">${id}</a></h3>
      <p class="claim">${prose(finding.claim)}</p>
      <p class="muted">${standing(finding).join(' · ')}</p>
      ${finding.suggestion && markup`<p><strong>Suggestion:</strong> ${prose(finding.suggestion)}</p>`}
      ${thread.length > 0 && markup`<details${finding.status === 'disputed' && ' open'}><summary>Debate: ${plural(thread.length, 'message')}</summary><ol class="thread">${thread}</ol></details>`}
    </div>
    <div class="evidence">${findingCode(finding, change)}</div>
  </article>`;
}

function statementItem({ reviewer, severity, claim, evidence, suggestion }: Statement): Markup {
  return markup`<li><strong>${reviewer} raises it</strong> <span class="muted">as ${severity}</span>
    <p>${prose(claim)}</p>${quoteBlock(evidence)}${suggestion && markup`<p>${prose(suggestion)}</p>`}</li>`;
}

function turnItem(turn: Turn): Markup {
  return markup`<li class="${turn.move.startsWith('DISAGREE') ? 'against' : 'reply'}"><strong>${moveSummary(turn)}</strong>
    <span class="muted">round ${turn.round}${turn.file && ` · ${turn.file}`}</span>
    <p>${prose(turn.reason)}</p>${quoteBlock(turn.evidence)}</li>`;
}
