// The evaluation's output: what went wrong in each case, and a row of figures per depth.
import { isComplete, scoreCase } from './score.js';

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const share = (part, whole) => (whole ? `${(part / whole).toFixed(2)} (${part}/${whole})` : '-');

/** Reviewers' words must not steer the terminal. */
export const oneLine = (text) => text.replace(/[\p{Cc}\p{Cf}]+/gu, ' ');

export function whyIncomplete({ reviewers, notes }) {
  const reasons = reviewers.filter(({ reason }) => reason).map(({ name, reason }) => `${name}: ${reason}`);
  return oneLine([...reasons, ...notes].join(' '));
}

export function describeCase({ name, alias, defects }, report) {
  const title = `${name} (${alias})`;
  if (!isComplete(report))
    return `${title}: not scored, as it is ${report.outcome}. ${whyIncomplete(report)}`;
  const { found, missed, extra } = scoreCase(defects, report);
  return [
    `${title}: ${defects.length ? `found ${found} of ${defects.length}` : 'no known defect'}`,
    ...missed.map(({ file, lines, summary }) => `  missed  ${file}:${lines[0]}  ${summary}`),
    ...extra.map(({ file, line, severity, claim }) =>
      oneLine(`  extra   ${file ? `${file}:${line}` : 'text'}  ${severity}: ${claim}`),
    ),
  ].join('\n');
}

/** `results` are `{ defects, report }`. Null when none of them can be scored. */
export function figures(results, caseCount) {
  const scores = results
    .filter(({ report }) => isComplete(report))
    .map(({ defects, report }) => ({ defects, ...scoreCase(defects, report) }));
  if (!scores.length) return null;
  const found = sum(scores, (score) => score.found);
  const clean = scores.filter(({ defects }) => !defects.length);
  return {
    cases: `${scores.length}/${caseCount}`,
    precision: share(found, found + sum(scores, ({ extra }) => extra.length)),
    recall: share(found, found + sum(scores, ({ missed }) => missed.length)),
    'clean flagged': `${clean.filter(({ extra }) => extra.length).length}/${clean.length}`,
  };
}

/** Cases that could not be scored were paid for too. */
export function costs(reports) {
  const usages = reports.map(({ usage }) => usage);
  const tokens = sum(usages, (usage) => usage.inputTokens + usage.cachedTokens + usage.outputTokens);
  const paid = reports.flatMap(({ reviewers }) => reviewers).filter(({ usage }) => usage.calls);
  const priced = paid.filter(({ usage }) => usage.costUsd !== null);
  const dollars = sum(priced, ({ usage }) => usage.costUsd).toFixed(2);
  return {
    calls: sum(usages, ({ calls }) => calls),
    tokens: `${usages.some(({ estimated }) => estimated) ? '~' : ''}${tokens}`,
    cost: priced.length ? `${priced.length < paid.length ? '>' : ''}$${dollars}` : '-',
    seconds: Math.round(sum(reports, ({ timing }) => timing.totalMs) / 1000),
  };
}

export function table(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const pad = (cell, column) => cell.padEnd(widths[column]);
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n');
}
