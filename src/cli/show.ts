import { openPlace } from '../config/place.js';
import { UserError } from '../model/errors.js';
import { renderDebate } from '../report/text.js';
import { activeFindings, currentReport, findFinding, lateRuns } from '../review/stored-reports.js';
import { listRuns, type Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { textOptionsFor } from '../support/terminal.js';
import { plural } from '../support/text.js';
import { deliver, outputsFrom, type OutputFlags, type Outputs } from './output.js';

async function waitForAll(stateDir: string): Promise<void> {
  for (let run: Run | undefined; (run = listRuns(stateDir).findLast((each) => each.liveClaim()));) {
    const [{ follow }, { Progress }] = await Promise.all([
      import('../gate/follow.js'),
      import('../gate/progress.js'),
    ]);
    const write = (text: string) => void process.stderr.write(text);
    const progress = await Progress.start(
      write,
      'adversarial-review  waiting for the running review',
      process.stderr.isTTY,
    );
    await follow(run, { onEvent: progress.onEvent, letGo: () => false }).finally(() => progress.stop(true));
  }
}

async function showFinding(stateDir: string, id: string, outputs: Outputs): Promise<void> {
  const found = findFinding(stateDir, id);
  const report = found && currentReport(found.run);
  if (!found || !report)
    throw new UserError(
      `No recent report has a finding ${id}. "adversarial-review show" lists the latest ones.`,
    );
  const only = ({ id: each }: { id: string }) => each === found.finding.id;
  const findings = report.findings.filter(only);
  const text = renderDebate(findings[0] ?? found.finding, textOptionsFor(process.stdout));
  await deliver({ ...report, findings, fixed: report.fixed.filter(only) }, found.run.change(), outputs, text);
}

export async function show(
  id: string | undefined,
  flags: OutputFlags & { wait?: boolean; repoDir?: string },
): Promise<void> {
  const outputs = outputsFrom(flags);
  const { stateDir } = await openPlace(flags.repoDir ?? '.');
  if (flags.wait) await waitForAll(stateDir);
  if (id) return showFinding(stateDir, id, outputs);

  const [latest] = listRuns(stateDir);
  const late = lateRuns(stateDir);
  // Findings that arrived after a later review had begun are in no report that anyone has seen.
  const extra = late
    .filter((run) => run.id !== latest?.id)
    .flatMap((run) => activeFindings(currentReport(run)));
  const report = latest && currentReport(latest, extra);
  if (!report) throw new UserError('There is no report to show. Push, or run "adversarial-review run".');
  if (extra.length)
    report.notes.push(
      `This includes ${plural(extra.length, 'finding')} of an earlier review that ended late.`,
    );
  await deliver(report, latest.change(), outputs);
  for (const run of late) attempt(run.markSeen);
}
