import { tokensIn } from '../review/panel.js';
import type { Review } from '../review/review.js';
import { plural, printable } from '../support/text.js';
import { print } from './output.js';

/** Who would get exactly what. */
export async function printDryRun(review: Review, asJson: boolean): Promise<void> {
  const planned = await review.plannedCalls();
  const calls = planned.map((call) => ({ ...call, tokens: tokensIn(call.prompt.length) }));
  const report = review.report('dry run');
  const snapshot = review.cases.some(({ subject }) => subject.tree !== null);
  const absent = review.table.seats.flatMap(({ name, down }) =>
    down ? `${name} would not be asked: ${down.reason}` : [],
  );
  const notes = [...absent, ...report.notes];
  if (asJson) {
    const { renderReport } = await import('../report/render.js');
    const document = { ...report, notes, dryRun: true, snapshot, calls };
    return print(await renderReport('json', document, null, { color: false, width: Infinity }));
  }

  const audiences = new Map<string, string[]>();
  for (const { prompt, reviewer } of calls)
    audiences.set(prompt, [...(audiences.get(prompt) ?? []), reviewer]);
  const lines = [
    ...[...audiences].map(
      ([prompt, names]) => `── for ${names.join(', ')} ──\n${prompt.replace(/^/gm, '  ')}`,
    ),
    `Dry run of ${report.target.label}: no model was called.`,
    ...calls.map(
      ({ reviewer, model, files, tokens }) =>
        `${reviewer}${model ? ` (${model})` : ''} would get ${plural(files.length, 'file')}, about ${plural(tokens, 'token')}.`,
    ),
    calls.length
      ? snapshot
        ? 'Reviewers that open files could also read the tracked files, masked.'
        : 'Reviewers could open no files.'
      : 'No first-round call is due.',
    ...report.reviewers
      .filter(({ reason }) => reason === 'self')
      .map(({ name }) => `${name} is skipped (self).`),
    ...report.coverage.skipped
      .filter(({ unread }) => !unread)
      .map(({ file, reason }) => `Left out: ${JSON.stringify(file)} (${reason}).`),
    ...notes,
  ];
  print(printable(lines.join('\n')));
}
