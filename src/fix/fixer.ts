import type { Reviewer } from '../backends/types.js';
import type { Subject } from '../change/subject.js';
import type { Finding } from '../model/finding.js';
import type { ReviewerReport } from '../model/report.js';
import { bounded } from '../review/answers/parse.js';
import { Case } from '../review/case.js';
import { seatReport } from '../review/coverage.js';
import { briefOf, type Live, type Terms } from '../review/job.js';
import { Panel, type Budget } from '../review/panel.js';
import { labelAt } from '../review/prompts/review.js';
import { seatsFor, type Seat, type Setback } from '../review/seats.js';
import type { PrivateCopy } from './copy.js';
import { REFUSALS } from './edit.js';
import { fixPrompt } from './prompt.js';
import type { Iteration } from './result.js';

export interface Task {
  number: number;
  due: Finding[];
  copy: PrivateCopy;
  /** The change as the findings know it. */
  subject: Subject;
  terms: Terms;
  live: Live & { budget: Budget };
}

export interface Attempt {
  iteration: Iteration;
  setback: Setback | undefined;
  spent: ReviewerReport;
  notes: string[];
}

/** Asks the fixer once, and makes those of its edits that are allowed in the private copy. */
export async function attemptFix(
  fixer: Reviewer,
  { number, due, copy, subject, terms, live }: Task,
): Promise<Attempt> {
  const { settings, stateDir } = terms;
  const privacy = { ...terms.privacy, known: subject.secrets };
  const brief = briefOf(terms);
  const [seat] = seatsFor([fixer], [], brief) as [Seat];
  const panel = new Panel({ ...live, rules: privacy, timeoutMs: settings.config.timeout_minutes * 60_000 });
  const { asked, prompt } = await fixPrompt(due, { copy, change: subject.change, brief }, fixer);
  const past = {
    stored: [],
    dismissals: [],
    familyOf: () => undefined,
    isWithheld: () => false,
    issued: new Set<string>(),
  };
  const work = new Case(subject, past, { ...live, privacy, owner: stateDir });
  const { answer, setback } = await panel
    .ask(seat, { role: 'fix', round: 1, prompt: () => prompt, directory: work.directory })
    .finally(() => work.close());

  const safe = (words: string) => bounded(copy.masker.mask(words));
  const iteration: Iteration = {
    number,
    findings: asked.map(({ id }) => id),
    edits: [],
    refused: [],
    changelog: safe(answer?.changelog ?? ''),
    outcome: null,
  };
  for (const edit of answer?.edits ?? []) {
    const finding = asked.find((_, index) => labelAt(index) === edit.finding)?.id ?? null;
    const { file, refusal: reason } = finding
      ? await copy.edit(edit)
      : { ...edit, refusal: 'unknown-finding' as const };
    if (!reason) iteration.edits.push({ finding, file });
    else
      iteration.refused.push({
        iteration: number,
        finding,
        file: safe(file),
        reason,
        message: REFUSALS[reason],
      });
  }
  seat.failure = setback ?? null;
  return { iteration, setback, spent: seatReport(seat, 0, 1, ''), notes: panel.notes };
}
