import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { targetRange } from '../change/targets.js';
import { rootOf } from '../fix/checkout.js';
import { PrivateCopy } from '../fix/copy.js';
import { applyResult, resultOf, saveResult } from '../fix/finish.js';
import { Loop } from '../fix/loop.js';
import { PrivateState } from '../fix/private-state.js';
import { Replies } from '../fix/replies.js';
import { answeredIn, castRoles, namedFixer, type Roles } from '../fix/roles.js';
import { endingText, storyText } from '../fix/summary.js';
import { withProgress } from '../gate/progress.js';
import { runningHarnesses } from '../harness/detect.js';
import { UserError } from '../model/errors.js';
import { renderText } from '../report/text.js';
import { lineupOf, openReview } from '../review/job.js';
import { Budget } from '../review/panel.js';
import type { Memory } from '../store/memory.js';
import { Run } from '../store/runs.js';
import { attempt } from '../support/attempt.js';
import { makePrivateDirectory } from '../support/files.js';
import { exitCodeFor, interruption } from '../support/processes.js';
import { textOptionsFor } from '../support/terminal.js';
import { plural, printable } from '../support/text.js';
import { deliver, outputsFrom, print } from './output.js';
import { runWithProgress, type RunFlags } from './run.js';
import { openTarget } from './target.js';

export interface FixFlags extends RunFlags {
  apply?: boolean;
  fixer?: string;
  maxIterations?: string;
  patch?: string;
}

function iterationsFrom(typed = '3'): number {
  if (/^[1-9]\d*$/.test(typed.trim())) return Number(typed);
  throw new UserError(`--max-iterations: expected a whole number from 1 up, got "${typed}".`);
}

function planOf(roles: Roles | null, maxIterations: number): string {
  if (!roles) return 'Nobody could be the fixer.';
  const judges = roles.judgesItself ? 'it would judge its own edits' : 'the others would judge its edits';
  return `${roles.fixer.name} would then fix what is upheld, in at most ${plural(maxIterations, 'iteration')}, and ${judges}.`;
}

async function wantsPatch(copy: PrivateCopy): Promise<boolean> {
  print(`\n${printable(await copy.maskedPatch()).replace(/^(?=.)/gm, '  ')}`);
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message: 'Apply this patch to your working tree?', initialValue: false })) === true;
}

export async function fix(flags: FixFlags): Promise<void> {
  const outputs = outputsFrom(flags);
  const maxIterations = iterationsFrom(flags.maxIterations);
  const signal = interruption();
  const { origin, target, terms, text } = await openTarget(flags);
  const named = flags.fixer === undefined ? undefined : await namedFixer(terms, flags.fixer.trim());
  const { range, description } = await targetRange(origin, target, flags.base);
  const root = rootOf(origin.project, target);
  const copy = await PrivateCopy.open(origin, { range, description: { ...description, ...text } });

  const job = { ...terms, subjects: [copy.subject] };
  const record = new Run(terms.stateDir);
  const lineup = await lineupOf(terms);
  const budget = new Budget(terms.settings.config.budget_tokens);
  const live = { id: record.id, scratch: origin.scratch, signal, lineup, budget };
  if (flags.dryRun) {
    const roles = castRoles(terms, lineup, named, ({ unavailable }) => !unavailable);
    const review = await openReview(job, {
      ...live,
      notes: [...terms.settings.notes, planOf(roles, maxIterations)],
    });
    return (await import('./dry-run.js')).printDryRun(review, outputs.format === 'json');
  }
  let learned: Memory = { read: {}, findings: [] };
  const onLearned = (news: Memory) => (learned = news);
  const first = await runWithProgress(job, record, { ...live, onLearned }, await openReview(job, live));

  const { artifactsDir, useCache } = terms.switches;
  const replies = new Replies(terms.stateDir, range.tip);
  if (flags.apply && useCache) replies.load();
  const loop = new Loop(first, {
    copy,
    terms,
    live: { ...live, replies },
    maxIterations,
    waitFor: withProgress,
    state: await PrivateState.open(terms.stateDir, learned, useCache),
    roles: castRoles(terms, lineup, named, answeredIn(first)),
    saveArtifact(name, content) {
      attempt(() => record.saveArtifact(name, content));
      const problem =
        artifactsDir && attempt(() => writeFileSync(join(makePrivateDirectory(artifactsDir), name), content));
      if (problem && !loop.notes.some((note) => note.startsWith('--save-artifacts')))
        loop.notes.push(`--save-artifacts: ${problem}.`);
    },
  });
  const result = resultOf(loop, await loop.run());
  // Only a patch that passed is worth making again.
  if (!result.verified || loop.report.outcome !== 'clean') replies.clear();
  attempt(replies.save);
  await saveResult(result, loop, record, root, flags.patch && resolve(flags.patch));

  const options = { ...textOptionsFor(process.stdout), verbose: outputs.verbose };
  const story = result.iterations.length
    ? storyText(result, loop.report, options)
    : renderText(first, options);
  const attended =
    outputs.format === 'text' && process.stdin.isTTY && process.stdout.isTTY && !runningHarnesses().length;
  const asks = attended && flags.apply === undefined && result.verified && !signal.aborted;
  if (asks) print(`${story}\n\n${result.message}\n${printable(result.notes.join('\n'))}`.trimEnd());
  const wanted = asks ? await wantsPatch(copy) : flags.apply && result.files.length > 0;
  if (signal.aborted) {
    if (result.patch) process.stderr.write(`${endingText(result, textOptionsFor(process.stderr))}\n`);
    process.exitCode = exitCodeFor(signal);
    return;
  }

  // The report, and with it --fail-on, is about the files as they now are on disk.
  const applied = wanted ? await applyResult(result, loop, record, root) : null;
  const report = applied ?? first;
  const patchNote =
    result.patch && !applied ? [`"fix" wrote a patch, which is not applied: ${result.patch}`] : [];
  const document = { ...report, notes: [...report.notes, ...patchNote], fix: result };
  const ending = endingText(result, options);
  await deliver(
    document,
    (applied ? loop.subject : copy.subject).change,
    outputs,
    asks ? ending : `${story}\n\n${ending}`,
  );
  if (!result.applyError) return;
  if (outputs.format !== 'text' || !process.stdout.isTTY)
    process.stderr.write(`adversarial-review: ${printable(result.applyError)}\n`);
  process.exitCode ||= 2;
}
