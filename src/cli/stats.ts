import { openPlace } from '../config/place.js';
import { addUsage, NO_USAGE, type Usage } from '../model/report.js';
import { renderJson } from '../report/json.js';
import { duration, inline, usageSummary } from '../report/wording.js';
import { readDismissals } from '../store/dismissals.js';
import { readHistory } from '../store/history.js';
import { trackRecords, type TrackRecord } from '../store/track-record.js';
import { choose } from '../support/suggest.js';
import { grouped, plural } from '../support/text.js';
import { print } from './output.js';

const SHOWN = ['raised', 'upheld', 'withdrawn', 'dismissed', 'fixed'] as const;

function rowOf({ name, ms, usage, findings }: TrackRecord): string[] {
  const tokens = usage.inputTokens + usage.cachedTokens + usage.outputTokens;
  return [
    inline(name),
    String(usage.calls),
    duration(ms),
    `${usage.estimated ? '~' : ''}${grouped(tokens)}`,
    usage.costUsd === null ? '-' : `$${usage.costUsd.toFixed(2)}`,
    ...SHOWN.map((count) => String(findings[count])),
  ];
}

function table(records: TrackRecord[], since: string, total: Usage): string {
  const rows = [['reviewer', 'calls', 'time', 'tokens', 'cost', ...SHOWN], ...records.map(rowOf)];
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row
      .map((cell, column) => (column ? cell.padStart(width(column)) : cell.padEnd(width(column))))
      .join('  '),
  );
  const sums = [`Since ${inline(since).slice(0, 10)}`, plural(total.calls, 'call'), usageSummary(total)];
  return [...lines, '', sums.filter(Boolean).join(' · ')].join('\n');
}

export async function stats(flags: { format?: string; json?: boolean; repoDir?: string }): Promise<void> {
  const typed = flags.json ? 'json' : (flags.format ?? (process.stdout.isTTY ? 'text' : 'json'));
  const format = choose('--format', typed, ['text', 'json']);
  const { stateDir } = await openPlace(flags.repoDir ?? '.');
  const history = readHistory(stateDir);
  const reviewers = trackRecords(history, new Set(readDismissals(stateDir).map(({ id }) => id)));
  const since = history[0]?.at ?? null;
  const usage = reviewers.map((each) => each.usage).reduce(addUsage, NO_USAGE);
  if (format === 'json') print(renderJson({ version: 1, since, reviewers, usage }));
  else
    print(
      since
        ? table(reviewers, since, usage)
        : 'No model has been called here yet. Push, or run "adversarial-review run".',
    );
}
