import { BUILTIN } from '../model/finding.js';
import { addUsage, NO_USAGE, type Usage } from '../model/report.js';
import type { HistoryEntry } from './history.js';

const FATES = ['upheld', 'disputed', 'unexamined', 'withdrawn', 'ungrounded'] as const;
const COUNTS = ['raised', ...FATES, 'dismissed', 'fixed'] as const;

export type Counts = Record<(typeof COUNTS)[number], number>;

export interface TrackRecord {
  name: string;
  ms: number;
  usage: Usage;
  /** Each finding has one of the five fates of a debate, and may also be dismissed or fixed. */
  findings: Counts;
}

type Entered = HistoryEntry['findings'][number];

function fateOf({ grounded, status }: Entered): (typeof FATES)[number] {
  if (!grounded) return 'ungrounded';
  if (status === 'solo') return 'unexamined';
  return status === 'disputed' || status === 'withdrawn' ? status : 'upheld';
}

/** Each reviewer's sums, by name. A finding counts once, as the latest review left it, for everyone who raised it. */
export function trackRecords(history: HistoryEntry[], dismissed: ReadonlySet<string>): TrackRecord[] {
  const records = new Map<string, TrackRecord>();
  function recordOf(name: string): TrackRecord {
    const findings = Object.fromEntries(COUNTS.map((count) => [count, 0])) as Counts;
    if (!records.has(name)) records.set(name, { name, ms: 0, usage: NO_USAGE, findings });
    return records.get(name) as TrackRecord;
  }

  const latest = new Map<string, Entered>();
  const fixed = new Set<string>();
  for (const entry of history) {
    for (const { name, ms, usage } of entry.reviewers) {
      const record = recordOf(name);
      record.ms += ms;
      record.usage = addUsage(record.usage, usage);
    }
    for (const id of entry.fixed) fixed.add(id);
    for (const finding of entry.findings) {
      latest.set(finding.id, finding);
      // A finding that is reported again was not fixed after all.
      fixed.delete(finding.id);
    }
  }
  for (const finding of latest.values()) {
    for (const name of finding.reviewers.filter((each) => each !== BUILTIN)) {
      const counts = recordOf(name).findings;
      counts.raised++;
      counts[fateOf(finding)]++;
      if (dismissed.has(finding.id)) counts.dismissed++;
      if (fixed.has(finding.id)) counts.fixed++;
    }
  }
  return [...records.values()].sort((a, b) => a.name.localeCompare(b.name));
}
