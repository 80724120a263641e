import { replay } from '../review/own-panel.js';
import { keep } from '../review/recorded.js';
import { Run } from '../store/runs.js';
import { readAnswerFiles } from './answer-files.js';
import { deliver, outputsFrom } from './output.js';
import type { RunFlags } from './run.js';
import { openTarget, readSubject } from './target.js';

export async function synthesize(paths: string[], flags: RunFlags): Promise<void> {
  const outputs = outputsFrom(flags);
  const files = readAnswerFiles(paths);
  const opened = await openTarget(flags);
  const job = { ...opened.terms, subjects: [await readSubject(opened, flags)] };
  const run = new Run(job.stateDir);
  const { review, debated } = await replay(job, { id: run.id, scratch: opened.origin.scratch }, files);
  const report = { ...review.report(''), depth: debated ? ('standard' as const) : ('quick' as const) };
  keep(run, review, report);
  await deliver(report, review.change, outputs);
}
