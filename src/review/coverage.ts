import type { Lineup } from '../backends/types.js';
import { NO_USAGE, type Report, type ReviewerReport, type SkippedFile } from '../model/report.js';
import { MAX_FILE_BYTES } from '../git/scratch.js';
import type { Case } from './case.js';
import { isTextUnread, unreadBy, type Table } from './first-round.js';
import type { Seat } from './seats.js';

const ERRORS = ['failed', 'unusable', 'too-long', 'cancelled'];

/** Who read what. `pending` is the reason for whatever no failure explains. */
export function coverageOf(cases: Case[], table: Table, pending: string) {
  const { seats } = table;
  const coverage: Report['coverage'] = { reviewed: [], skipped: [] };
  const behind = new Map<Seat, number>();
  const working = seats.some(({ failure }) => !failure);
  const reason = `unread: ${working ? pending : seats.length ? 'no reviewer answered' : 'no reviewer ran'}`;
  for (const work of cases) {
    const unread = seats.map((seat) => new Set(unreadBy(work, table, seat)));
    seats.forEach((seat, index) => behind.set(seat, (behind.get(seat) ?? 0) + (unread[index]?.size ?? 0)));
    for (const file of work.subject.change.files) {
      const skip = (why: string, isUnread: boolean): SkippedFile => ({
        file: file.path,
        reason: why,
        unread: isUnread,
      });
      if (file.leftOut === 'too large')
        coverage.skipped.push(skip(`unread: over the limit of ${MAX_FILE_BYTES >> 20} MB`, true));
      else if (file.leftOut) coverage.skipped.push(skip(file.leftOut, false));
      else if (unread.every((files) => files.has(file))) coverage.skipped.push(skip(reason, true));
      else coverage.reviewed.push(file.path);
    }
    if (isTextUnread(work, table)) coverage.skipped.push({ file: '(PR text)', reason, unread: true });
  }
  const complete =
    !coverage.skipped.some(({ unread }) => unread) &&
    seats.every((seat) => !seat.failure && !behind.get(seat));
  return { coverage, behind, complete, anyRead: coverage.reviewed.length > 0 };
}

export function seatReport(seat: Seat, unread: number, total: number, pending: string): ReviewerReport {
  const { name, reviewer, persona, model, failure, ms, usage } = seat;
  const facts = { name, backend: reviewer.name, persona, model, ms, usage };
  if (failure)
    return {
      ...facts,
      status: ERRORS.includes(failure.kind) ? 'error' : 'unavailable',
      reason: failure.reason,
    };
  if (unread === total) return { ...facts, status: 'skipped', reason: total ? pending : 'nothing to review' };
  return { ...facts, status: 'ok', reason: null };
}

export function skippedReport({ name, model, reason }: Lineup['skipped'][number]): ReviewerReport {
  return { name, backend: name, persona: null, model, ms: 0, usage: NO_USAGE, status: 'skipped', reason };
}
