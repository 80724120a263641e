import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../model/finding.js';
import type { Report, ReviewerReport } from '../model/report.js';
import { makePrivateDirectory, readText } from '../support/files.js';
import { parseJson } from '../support/values.js';

/** One review that cost something or settled something. It holds no code and no claims. */
export interface HistoryEntry {
  version: 1;
  at: string;
  reviewers: Pick<ReviewerReport, 'name' | 'status' | 'ms' | 'usage'>[];
  findings: Pick<Finding, 'id' | 'reviewers' | 'status' | 'grounded'>[];
  fixed: string[];
}

const pathIn = (stateDir: string) => join(stateDir, 'history.jsonl');

export function recordHistory(stateDir: string, report: Report): void {
  if (!report.usage.calls && !report.fixed.length) return;
  const entry: HistoryEntry = {
    version: 1,
    at: report.createdAt,
    reviewers: report.reviewers
      .filter(({ usage }) => usage.calls)
      .map(({ name, status, ms, usage }) => ({ name, status, ms, usage })),
    findings: report.findings.map(({ id, reviewers, status, grounded }) => ({
      id,
      reviewers,
      status,
      grounded,
    })),
    fixed: report.fixed.map(({ id }) => id),
  };
  makePrivateDirectory(stateDir);
  // The leading newline keeps this entry whole after one that was cut short.
  appendFileSync(pathIn(stateDir), `\n${JSON.stringify(entry)}`);
}

/** Oldest first. A line that cannot be read is passed over. */
export function readHistory(stateDir: string): HistoryEntry[] {
  return (readText(pathIn(stateDir)) ?? '').split('\n').flatMap((line) => {
    const entry = parseJson<HistoryEntry | null>(line);
    return entry?.version === 1 && [entry.reviewers, entry.findings, entry.fixed].every(Array.isArray)
      ? entry
      : [];
  });
}
