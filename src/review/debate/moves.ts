import { atLeast, type Finding } from '../../model/finding.js';
import { bounded, type Answer } from '../answers/parse.js';
import type { Case } from '../case.js';
import { groundFindings } from '../first-round.js';
import { labelAt } from '../prompts/review.js';
import { turnOf } from './rules.js';

export interface Speaker {
  name: string;
  family: string;
}

/** Enters one critic's verdicts, or one author's responses, on the findings that were put to it as F1, F2, …. */
export async function enterMoves(
  work: Case,
  speaker: Speaker,
  round: number,
  asked: Finding[],
  answer: Answer,
): Promise<void> {
  const { docket, evidence } = work;
  const labelled = new Map(asked.map((finding, index) => [labelAt(index), finding]));
  const places = await evidence.locateAll(
    answer.moves.map((move) => ({ ...move, file: move.file ?? labelled.get(move.finding)?.file ?? null })),
  );
  const answered = new Set<Finding>();
  answer.moves.forEach((move, index) => {
    const finding = labelled.get(move.finding);
    if (!finding)
      work.notes.push(`${speaker.name} spoke of ${move.finding}, which was not put to it. That was ignored.`);
    if (!finding || answered.has(finding)) return;
    answered.add(finding);
    const raw = { ...move, reason: bounded(move.reason), evidence: bounded(move.evidence) };
    finding.debate.push(turnOf(raw, speaker.name, round, places[index] ?? null));
    docket.settle(finding);
  });
}

/** Takes what a critic says beside its verdicts: which findings are one, and what was missed. */
export async function enterAdditions(
  work: Case,
  critic: Speaker,
  asked: Finding[],
  answer: Answer,
): Promise<void> {
  const { docket } = work;
  const tracked = (label: string | null) =>
    docket.open.find(({ finding }) => finding === asked.find((_, index) => labelAt(index) === label));
  for (const { finding, duplicateOf } of answer.moves) {
    const [duplicate, into] = [tracked(finding), tracked(duplicateOf)];
    // Naming a duplicate is no way to make a finding in another file, or one that stands, share an objection.
    const alike =
      duplicate?.finding.file === into?.finding.file &&
      (into?.finding.status !== 'disputed' || duplicate?.finding.status === 'disputed');
    if (!duplicate || !into || duplicate === into || !alike) continue;
    // The more serious wording leads.
    if (atLeast(into.finding.severity, duplicate.finding.severity)) docket.merge(duplicate, into);
    else docket.merge(into, duplicate);
  }
  docket.admit(await groundFindings(work, critic, answer, work.files), false);
}
