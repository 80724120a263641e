import { atLeast, isActive, SEVERITIES, type Finding } from '../model/finding.js';
import type { Outcome, Verdict } from '../model/report.js';
import { compareText } from '../support/text.js';

const AGREEMENT = ['cross-validated', 'consensus', 'solo', 'disputed', 'withdrawn'];

/** Those that count first; then by severity, agreement and place. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    Number(isActive(b)) - Number(isActive(a)) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    AGREEMENT.indexOf(a.status) - AGREEMENT.indexOf(b.status) ||
    b.reviewers.length - a.reviewers.length ||
    compareText(a.file ?? '', b.file ?? '') ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.id, b.id)
  );
}

/** In order, and each once: the last of equal ones. Reviews that ran at the same time can give two bugs one id. */
export function distinctFindings(findings: Finding[]): Finding[] {
  return [...new Map(findings.map((each) => [`${each.id} ${each.claim}`, each])).values()].sort(
    compareFindings,
  );
}

export function outcomeOf(
  { anyRead, complete }: { anyRead: boolean; complete: boolean },
  findings: Finding[],
): Outcome {
  if (!anyRead) return 'not-reviewed';
  if (!complete) return 'partial';
  return findings.some(isActive) ? 'findings' : 'clean';
}

/** A serious finding holds unless it is in dispute. Only a complete review with nothing standing is "ship". */
export function verdictOf(outcome: Outcome, findings: Finding[]): Verdict | null {
  const active = findings.filter(isActive);
  if (active.some(({ severity, status }) => atLeast(severity, 'high') && status !== 'disputed'))
    return 'hold';
  if (outcome === 'not-reviewed' && !active.length) return null;
  return outcome === 'clean' ? 'ship' : 'ship-with-caveats';
}
