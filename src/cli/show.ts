import { maskChange } from '../checks/mask-change.js';
import { Masker } from '../checks/masker.js';
import { openPlace } from '../config/place.js';
import { salvageConfig } from '../config/salvage.js';
import { follow } from '../gate/follow.js';
import { withProgress } from '../gate/progress.js';
import { UserError } from '../model/errors.js';
import type { Report } from '../model/report.js';
import { renderDebate } from '../report/text.js';
import {
  activeFindings,
  currentReport,
  findFinding,
  lateRuns,
  maskReport,
} from '../review/stored-reports.js';
import { listRuns, type Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { textOptionsFor } from '../support/terminal.js';
import { deliver, outputsFrom, type OutputFlags } from './output.js';

async function waitForAll(stateDir: string): Promise<void> {
  for (let run: Run | undefined; (run = listRuns(stateDir).findLast((each) => each.liveClaim()));) {
    const running = run;
    await withProgress('waiting for the running review', (onEvent) =>
      follow(running, { onEvent, letGo: () => false }),
    );
  }
}

/** The newest report that holds a finding, with that finding alone. */
function findingReport(stateDir: string, id: string): { run: Run; report: Report } {
  const found = findFinding(stateDir, id);
  const report = found && currentReport(found.run);
  if (!found || !report)
    throw new UserError(
      `No recent report has a finding ${id}. "adversarial-review show" lists the latest ones.`,
    );
  const only = ({ id: each }: { id: string }) => each === found.finding.id;
  return {
    run: found.run,
    report: { ...report, findings: report.findings.filter(only), fixed: report.fixed.filter(only) },
  };
}

/** The latest report, with the findings of earlier reviews that it could not know of. */
function latestReport(stateDir: string): { run: Run; report: Report } {
  const [run, ...earlier] = listRuns(stateDir);
  const late = lateRuns(stateDir).map(({ id }) => id);
  // A run's id starts with the time at which it began.
  const endedDuring = (other: Run) => String(other.report()?.createdAt).replace(/\D/g, '') > (run?.id ?? '');
  const extra = earlier
    .filter((other) => late.includes(other.id) || endedDuring(other))
    .flatMap((other) => activeFindings(currentReport(other)));
  const report = run && currentReport(run, extra);
  if (!report) throw new UserError('There is no report to show. Push, or run "adversarial-review run".');
  if (report.findings.length > (run.report()?.findings.length ?? 0)) {
    report.notes.push('This includes findings of an earlier review that ended late.');
    // So that the next `show` says the same.
    if (!run.isUnfinished()) attempt(() => run.saveReport(report));
  }
  return { run, report };
}

export async function show(
  id: string | undefined,
  flags: OutputFlags & { wait?: boolean; repoDir?: string },
): Promise<void> {
  const outputs = outputsFrom(flags);
  const place = await openPlace(flags.repoDir ?? '.');
  const { stateDir } = place;
  if (flags.wait) await waitForAll(stateDir);
  const { run, report: stored } = id ? findingReport(stateDir, id) : latestReport(stateDir);

  const masker = new Masker({ terms: salvageConfig(place).private_terms, advisories: false });
  const report = maskReport(stored, masker);
  const change = run.change();
  const [finding] = id ? [...report.findings, ...report.fixed] : [];
  const text = finding && renderDebate(finding, textOptionsFor(process.stdout));
  await deliver(report, change && masker.terms ? maskChange(change, masker) : change, outputs, text);
  if (!id) for (const late of lateRuns(stateDir)) attempt(late.markSeen);
}
