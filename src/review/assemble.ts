import type { Lineup } from '../backends/types.js';
import { addUsage, NO_USAGE, type Depth, type Report } from '../model/report.js';
import { plural } from '../support/text.js';
import { unique } from '../support/values.js';
import type { Case } from './case.js';
import { coverageOf, seatReport, skippedReport } from './coverage.js';
import type { Table } from './first-round.js';
import { distinctFindings, outcomeOf, verdictOf } from './ranking.js';

interface Circumstances {
  id: string;
  depth: Depth;
  lineup: Lineup;
  notes: string[];
  /** Why a working seat has not read something. */
  pending: string;
  totalMs: number;
}

/** One report for every subject of a review. */
export function assembleReport(cases: Case[], table: Table, options: Circumstances): Report {
  const { pending } = options;
  const findings = distinctFindings(
    cases.flatMap(({ subject, docket }) => [
      ...subject.checks.map((finding) => ({ ...finding, dismissed: docket.isDismissed(finding) })),
      ...docket.open.map(({ finding }) => finding),
    ]),
  );
  const fixed = distinctFindings(cases.flatMap(({ docket }) => docket.fixed.map(({ finding }) => finding)));
  const { coverage, behind, ...read } = coverageOf(cases, table, pending);
  const outcome = outcomeOf(read, findings);
  const total = cases.reduce((sum, { files }) => sum + files.length, 0);
  const reviewers = table.seats.map((seat) => seatReport(seat, behind.get(seat) ?? 0, total, pending));
  const readByNone = total - coverage.reviewed.length;
  const shortfalls = table.seats.flatMap((seat, index) => {
    const missed = (behind.get(seat) ?? 0) - readByNone;
    const partly = reviewers[index]?.status === 'ok' && missed > 0;
    return partly ? `${seat.name} did not read ${plural(missed, 'file')} that others read: ${pending}.` : [];
  });
  const standby = options.lineup.fallback.filter(
    (each) => !table.seats.some(({ reviewer }) => reviewer === each),
  );
  const skipped = [
    ...options.lineup.skipped,
    ...standby.map(({ name, model }) => ({ name, model, reason: 'self' })),
  ];
  const targets = cases.map(({ subject }) => subject.target);
  const notes = cases.flatMap((work) => [...work.subject.notes, ...work.notes]);
  return {
    version: 1,
    id: options.id,
    createdAt: new Date().toISOString(),
    target: {
      kind: targets[0]?.kind ?? 'push',
      label: unique(targets.map(({ label }) => label)).join(', '),
      commits: targets.reduce((sum, { commits }) => sum + commits, 0),
      files: cases.reduce((sum, { subject }) => sum + subject.change.files.length, 0),
    },
    depth: options.depth,
    outcome,
    verdict: verdictOf(outcome, findings),
    reviewers: [...reviewers, ...skipped.map(skippedReport)],
    coverage: { ...coverage, reviewed: unique(coverage.reviewed) },
    findings,
    fixed: fixed.filter(({ dismissed, status }) => !dismissed && status !== 'withdrawn'),
    notes: unique([...options.notes, ...notes, ...table.panel.notes, ...shortfalls]),
    usage: table.seats.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    timing: { totalMs: options.totalMs },
  };
}
