// What every format says in the same words. Escaping is left to each format.
import { BUILTIN, isActive, type Finding, type Turn } from '../model/finding.js';
import type { Report, ReviewerReport, Usage } from '../model/report.js';
import { grouped, plural, printable } from '../support/text.js';

export const TOOL = 'adversarial-review';

const VERDICT_WORDS = { ship: 'ship', 'ship-with-caveats': 'ship with caveats', hold: 'hold' };

const MOVE_WORDS = {
  AGREE: 'agrees',
  DISAGREE_EVIDENCE: 'objects with code',
  DISAGREE_CONCERN: 'has a concern',
  DEFEND: 'defends',
  RETRACT: 'retracts',
};

const PUBLISHING = ['push', 'pr-create'];

/** A name, a path or a sentence on one line, with its control characters spelled out. */
export function inline(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

function listOf(names: string[]): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 950) return `${Math.max(ms / 1000, 0.1).toFixed(1)}s`;
  return seconds < 120 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

export function place({ file, line }: Pick<Finding, 'file' | 'line'>): string {
  if (file === null) return 'message or PR text';
  return line === null ? file : `${file}:${line}`;
}

export function targetSummary({ target }: Report): string {
  const size = [target.commits > 0 && plural(target.commits, 'commit'), plural(target.files, 'file')];
  const link = PUBLISHING.includes(target.kind) ? ' → ' : ' · ';
  return `${size.filter(Boolean).join(', ')}${link}${target.label}`;
}

/** Null unless part of the change went unreviewed. */
export function shortfall({ outcome }: Report): string | null {
  if (outcome === 'not-reviewed') return 'Not reviewed: no model read this change.';
  return outcome === 'partial' ? 'Partial review: a reviewer failed or a file went unread.' : null;
}

function verdictSummary({ verdict }: Report): string | null {
  return verdict && `advisory verdict: ${VERDICT_WORDS[verdict]}`;
}

export function coverageSummary({ coverage }: Report): string {
  const unread = coverage.skipped.filter((file) => file.unread).length;
  const leftOut = coverage.skipped.length - unread;
  const read = coverage.reviewed.length;
  return `${grouped(read)} of ${plural(read + unread, 'file')} read${leftOut ? `, ${leftOut} left out` : ''}`;
}

/** Why a finding does not count, or null if it does. */
export function setAside(finding: Finding): 'dismissed' | 'withdrawn' | 'ungrounded' | null {
  if (isActive(finding)) return null;
  if (finding.dismissed) return 'dismissed';
  return finding.status === 'withdrawn' ? 'withdrawn' : 'ungrounded';
}

export const SET_ASIDE_WORDS = {
  withdrawn: 'withdrawn in debate',
  dismissed: 'dismissed',
  ungrounded: 'ungrounded (quote not found)',
};

/** Such as `3 findings (1 new, 2 still open)` and `1 fixed`. */
function findingCounts({ findings, fixed }: Report): string[] {
  const active = findings.filter(isActive);
  const open = active.filter((finding) => finding.state === 'open').length;
  const split = open === active.length ? ' still open' : ` (${active.length - open} new, ${open} still open)`;
  return [
    ...(active.length ? [plural(active.length, 'finding') + (open ? split : '')] : []),
    ...(fixed.length ? [`${fixed.length} fixed`] : []),
  ];
}

/** Such as `2 withdrawn in debate`. */
export function setAsideCounts({ findings }: Report): string[] {
  return Object.entries(SET_ASIDE_WORDS).flatMap(([kind, words]) => {
    const count = findings.filter((finding) => setAside(finding) === kind).length;
    return count ? [`${count} ${words}`] : [];
  });
}

/** The counts, the coverage and the verdict. Only a clean review says "clean". */
export function summary(report: Report): string[] {
  const lead = {
    clean: ['clean'],
    findings: [],
    partial: ['partial review'],
    'not-reviewed': ['not reviewed'],
  };
  const verdict = report.outcome === 'clean' ? null : verdictSummary(report);
  return [
    ...lead[report.outcome],
    ...findingCounts(report),
    coverageSummary(report),
    ...(verdict ? [verdict] : []),
  ];
}

export function usageSummary(usage: Usage): string | null {
  if (usage.calls === 0) return null;
  const tokens = plural(usage.inputTokens + usage.cachedTokens + usage.outputTokens, 'token');
  const cached = usage.cachedTokens ? ` (${grouped(usage.cachedTokens)} cached)` : '';
  const cost = usage.costUsd === null ? '' : `, $${usage.costUsd.toFixed(usage.costUsd < 0.01 ? 4 : 2)}`;
  return `${usage.estimated ? 'about ' : ''}${tokens}${cached}${cost}`;
}

/** How long a working reviewer took. */
export function effort(reviewer: ReviewerReport): string {
  return reviewer.usage.calls === 0 ? 'read earlier' : duration(reviewer.ms);
}

/** Who raised a finding, what became of it, and what a reader should weigh. */
export function standing(finding: Finding): string[] {
  const { reviewers, status } = finding;
  if (reviewers.every((name) => name === BUILTIN)) return ['found by the built-in checks', ...marks(finding)];
  const critics = [
    ...new Set(finding.debate.filter((turn) => turn.move === 'AGREE').map((turn) => turn.reviewer)),
  ];
  const result = {
    'cross-validated': [],
    consensus: [critics.length ? `confirmed by ${listOf(critics)}` : 'upheld in debate'],
    disputed: ['disputed'],
    solo: finding.grounded ? ['not cross-checked'] : [],
    withdrawn: setAside(finding) === 'withdrawn' ? [] : [SET_ASIDE_WORDS.withdrawn],
  }[status];
  return [`raised by ${listOf(reviewers)}`, ...result, ...marks(finding)];
}

function marks(finding: Finding): string[] {
  const aside = setAside(finding);
  return [
    finding.oneFamily && 'one model family',
    finding.grounded && !finding.inChange && 'outside this change',
    aside ? SET_ASIDE_WORDS[aside] : finding.state === 'open' && 'still open',
  ].filter((mark) => typeof mark === 'string');
}

export function moveSummary(turn: Turn): string {
  const invented = Boolean(turn.evidence) && !turn.quoteFound;
  const move = turn.move === 'DISAGREE_EVIDENCE' && !turn.quoteFound ? 'DISAGREE_CONCERN' : turn.move;
  return `${turn.reviewer} ${MOVE_WORDS[move]}${invented ? ' (quote not found)' : ''}`;
}

/** The last objection and the last defence of a disputed finding, in the order they were made. */
export function bothSides(finding: Finding): Turn[] {
  if (finding.status !== 'disputed') return [];
  const objection = finding.debate.findLast((turn) => turn.move.startsWith('DISAGREE'));
  const defence = finding.debate.findLast((turn) => turn.move === 'DEFEND');
  return finding.debate.filter((turn) => turn === objection || turn === defence);
}

/** Each reviewer that did not take part, other than the running harness's own model, with the reason. */
export function reviewerTroubles({ reviewers }: Report): string[] {
  return reviewers
    .filter(({ status, reason }) => status !== 'ok' && reason !== 'self')
    .map(({ name, status, reason }) => `${name}: ${reason ?? status}`);
}

/** Everything that a reader who sees only the findings would miss. */
export function caveats(report: Report): string[] {
  const unread = report.coverage.skipped.filter((file) => file.unread).map(({ file }) => file);
  const more = unread.length > 10 ? ` and ${unread.length - 10} more` : '';
  return [
    shortfall(report),
    ...reviewerTroubles(report),
    unread.length ? `Unread: ${unread.slice(0, 10).join(', ')}${more}` : null,
    ...report.notes,
  ].filter((line) => line !== null);
}

/** A finding as paragraphs, for formats that have one message and show the code themselves. */
export function paragraphs(finding: Finding): string[] {
  return [
    finding.claim,
    ...(finding.suggestion ? [`Suggestion: ${finding.suggestion}`] : []),
    ...bothSides(finding).map((turn) => `${moveSummary(turn)}: ${turn.reason}`),
    `(${[finding.severity, ...standing(finding), finding.id].join(' · ')})`,
  ].map(inline);
}
