import { maskData, type Masker } from '../checks/masker.js';
import { isActive, type Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { readDismissals } from '../store/dismissals.js';
import { listRuns, type Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { distinctFindings, outcomeOf, verdictOf } from './ranking.js';

const STOPPED =
  'This review was stopped before it finished. What it left unread joins the next push; "adversarial-review run" reads it now.';
const RUNNING = 'This review is still running: adversarial-review show --wait';

/** A stored report as it reads today: with today's dismissals, and never clean if it did not finish. */
export function currentReport(run: Run, extra: Finding[] = []): Report | null {
  const unfinished = run.isUnfinished();
  const report = run.report();
  if (!report) return null;
  const dismissed = new Set<string>();
  const problem = attempt(() => readDismissals(run.stateDir).forEach(({ id }) => dismissed.add(id)));
  const all = [...extra.toReversed(), ...report.findings];
  const findings = distinctFindings(
    all.map((finding) => ({ ...finding, dismissed: dismissed.has(finding.id) })),
  );
  const read = {
    anyRead: report.outcome !== 'not-reviewed',
    complete: report.outcome !== 'partial' && !unfinished,
  };
  const outcome = outcomeOf(read, findings);
  const notes = [
    ...report.notes,
    ...(problem ? [problem] : []),
    ...(unfinished ? [run.liveClaim() ? RUNNING : STOPPED] : []),
  ];
  return { ...report, findings, outcome, verdict: verdictOf(outcome, findings), notes: [...new Set(notes)] };
}

/** A term may have become private since the report was stored. */
export function maskReport(report: Report, masker: Masker): Report {
  if (!masker.terms) return report;
  const { target, coverage, findings, fixed, notes } = report;
  return { ...report, ...maskData({ target, coverage, findings, fixed, notes }, masker.mask) };
}

/** Reviews that ended after their hook had let go, and that nobody has seen. Oldest first. */
export function lateRuns(stateDir: string): Run[] {
  return listRuns(stateDir)
    .filter((run) => run.isUnseen() && !run.liveClaim())
    .reverse();
}

export const activeFindings = (report: Report | null): Finding[] => report?.findings.filter(isActive) ?? [];

/** The newest report that holds a finding, by its id or a unique start of it. */
export function findFinding(stateDir: string, typed: string): { run: Run; finding: Finding } | null {
  const id = typed.trim().toLowerCase();
  const matches = listRuns(stateDir).flatMap((run) => {
    const { findings = [], fixed = [] } = run.report() ?? {};
    return [...findings, ...fixed]
      .filter((finding) => id.length >= 3 && finding.id.startsWith(id))
      .map((finding) => ({ run, finding }));
  });
  return new Set(matches.map(({ finding }) => finding.id)).size === 1 ? (matches[0] ?? null) : null;
}
