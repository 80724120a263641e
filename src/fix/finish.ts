// What becomes of a loop that has ended: its result, its files, and the working tree if the user wants that.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../model/errors.js';
import { isActive } from '../model/finding.js';
import { NO_USAGE, type Report } from '../model/report.js';
import { recordHistory } from '../store/history.js';
import type { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { shellQuote } from '../support/text.js';
import { unique } from '../support/values.js';
import { applyEdits } from './apply.js';
import { ENDINGS, fixedBy, type Ending } from './endings.js';
import type { Loop } from './loop.js';
import type { FixResult } from './result.js';
import { changelogOf } from './summary.js';

const UNCOMMITTED =
  'This report includes the edits of "fix", which are in the working tree and not committed.';

export function resultOf(loop: Loop, reason: Ending): FixResult {
  const { reports, iterations, report, usage, options } = loop;
  const { copy, roles } = options;
  const later = reports.slice(1);
  const message =
    reason === 'clean' && later.length ? 'With the patch, the review is clean.' : ENDINGS[reason];
  const judges = later.flatMap(({ reviewers }) => reviewers.filter(({ status }) => status === 'ok'));
  const judgedItself = roles && judges.some(({ backend }) => backend === roles.fixer.name);
  return {
    reason,
    message,
    fixer: roles?.fixer.name ?? null,
    judges: unique(judges.map(({ name }) => name)),
    patch: null,
    files: copy.edited.map(({ path }) => path),
    verified: copy.edited.length > 0 && loop.verified,
    applied: false,
    applyError: null,
    applyCommand: null,
    outcome: report.outcome,
    // That the quoted code is gone proves nothing until somebody has read what took its place.
    fixed: loop.verified ? fixedBy(reports) : [],
    remaining: (loop.verified ? report : (reports[0] as Report)).findings.filter(isActive),
    refused: iterations.flatMap(({ refused }) => refused),
    changelog: iterations.flatMap(({ edits, changelog }) => (edits.length && changelog) || []).join('\n'),
    changelogPath: null,
    iterations,
    usage,
    notes: [
      ...loop.notes,
      ...(judgedItself
        ? [
            `${roles.fixer.name} judged its own edits, as no other reviewer answered. Read the patch with care.`,
          ]
        : []),
    ],
  };
}

/** Writes the patch and the changelog into the run's directory, and the patch also to `wanted`. */
export async function saveResult(
  result: FixResult,
  loop: Loop,
  run: Run,
  root: string,
  wanted?: string,
): Promise<void> {
  const { copy, saveArtifact } = loop.options;
  function write(path: string, content: string | Buffer): string | null {
    const problem = attempt(() => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { mode: 0o600 });
    });
    if (problem) result.notes.push(`${path} could not be written: ${problem}.`);
    return problem ? null : path;
  }
  if (result.files.length) {
    const patch = await copy.patch();
    const kept = write(join(run.directory, 'fix.patch'), patch);
    result.patch = (wanted && write(wanted, patch)) || kept;
    result.applyCommand = result.patch && `git -C ${shellQuote(root)} apply ${shellQuote(result.patch)}`;
  }
  if (!result.iterations.length) return;
  const changelog = changelogOf(result);
  result.changelogPath = write(join(run.directory, 'changelog.md'), changelog);
  saveArtifact('changelog.md', changelog);
}

/** Puts the edits in the working tree. Only then do they count: for the ledger, `show` and `stats`. Returns the new report. */
export async function applyResult(
  result: FixResult,
  loop: Loop,
  run: Run,
  root: string,
): Promise<Report | null> {
  const { copy, state } = loop.options;
  try {
    if (!result.verified)
      throw new UserError('No reviewer has read the whole patch, so no file was changed.');
    applyEdits(root, copy.edited);
  } catch (error) {
    result.applyError = messageOf(error);
    return null;
  }
  result.applied = true;
  const report = { ...loop.report, fixed: result.fixed, notes: [...loop.report.notes, UNCOMMITTED] };
  try {
    await state.publish();
    run.saveChange(loop.subject.change);
    run.saveReport(report);
    recordHistory(run.stateDir, { ...report, reviewers: [], usage: NO_USAGE });
  } catch (error) {
    result.notes.push(`The review of the edits could not be stored: ${messageOf(error)}.`);
  }
  return report;
}
