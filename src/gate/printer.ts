import { Masker } from '../checks/masker.js';
import type { Report } from '../model/report.js';
import { renderFinding, renderText, type TextOptions } from '../report/text.js';
import type { Job } from '../review/job.js';
import { activeFindings, currentReport, lateRuns, maskReport } from '../review/stored-reports.js';
import { listRuns, type Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { textOptionsFor } from '../support/terminal.js';

const MAX_CHECKS = 20;

export type Output = (text: string) => void;

export const toStderr: Output = (text) => void process.stderr.write(text);

/** Prints for one hook, and remembers which findings it has shown in full. */
export class Printer {
  readonly write: Output;
  readonly #options: TextOptions & { brief: string[] };

  constructor(
    private readonly job: Job,
    output?: Output,
  ) {
    this.write = output ?? toStderr;
    const layout = output ? { color: false, width: Infinity } : textOptionsFor(process.stderr);
    this.#options = { ...layout, verbose: job.switches.verbose, brief: [] };
  }

  say(sentence: string): void {
    this.write(`adversarial-review  ${sentence}\n`);
  }

  report(report: Report, ending?: string): void {
    this.write(`${renderText(report, { ...this.#options, ending }).trimEnd()}\n`);
    this.#options.brief.push(...activeFindings(report).map(({ id }) => id));
  }

  checks(report: Report): void {
    const checks = new Set(this.job.subjects.flatMap((subject) => subject.checks.map(({ id }) => id)));
    const findings = activeFindings(report).filter(({ id }) => checks.has(id));
    for (const finding of findings.slice(0, MAX_CHECKS)) {
      this.write(`${renderFinding(finding, this.#options)}\n\n`);
      this.#options.brief.push(finding.id);
    }
  }

  /** Reviews that ended after an earlier hook had let go. */
  late(except?: Run): void {
    for (const run of lateRuns(this.job.stateDir).filter(({ id }) => id !== except?.id)) {
      const report = currentReport(run);
      attempt(run.markSeen);
      if (!report) continue;
      this.say('From an earlier review, which ended after its hook had let go:');
      this.report(maskReport(report, new Masker(this.job.privacy)));
      this.write('\n');
    }
  }

  /** This push's "clean" says nothing of commits that another review is still reading. */
  stillRunning(): void {
    if (!listRuns(this.job.stateDir).some((run) => run.isUnseen() && run.liveClaim())) return;
    this.say('An earlier review is still running. For its findings: adversarial-review show --wait');
  }
}
