import type { Lineup, Reviewer, Role } from '../backends/types.js';
import { maskData } from '../checks/masker.js';
import { maskerOf } from '../checks/scan.js';
import { UserError } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { unique } from '../support/values.js';
import { objectsWith } from './answers/extract.js';
import { LIST_OF, parseAnswer, type Answer } from './answers/parse.js';
import type { Case } from './case.js';
import { enterAdditions, enterMoves } from './debate/moves.js';
import { awaitsDefence, standingAuthors } from './debate/rules.js';
import { openReview, type Job, type Live } from './job.js';
import { Budget } from './panel.js';
import type { Review } from './review.js';

// An agent's subagents all run on its own model.
const FAMILY = 'own agent';

export interface AnswerFile {
  name: string;
  text: string;
}

function roleOf({ text }: AnswerFile): Role {
  return (
    (['critique', 'defend'] as const).find((role) => objectsWith(LIST_OF[role], text).length) ?? 'review'
  );
}

/** A reviewer that was asked elsewhere, and whose answer is at hand. It gets the whole change in one prompt. */
export function answered({ name, text }: AnswerFile): Reviewer {
  const usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: null };
  return {
    name,
    model: null,
    family: FAMILY,
    identity: FAMILY,
    readsFiles: true,
    concurrency: 1,
    batchBytes: Number.MAX_SAFE_INTEGER,
    unavailable: null,
    ask: () => Promise.resolve({ ok: true, text, model: null, usage }),
  };
}

/** Nothing shows that a subagent read what it was given, so the ledger is neither used nor added to. */
export function openOwnReview(job: Job, live: Live, chosen: Reviewer[]): Promise<Review> {
  const lineup: Lineup = { chosen, fallback: [], skipped: [], notes: [] };
  const budget = new Budget(Number.MAX_SAFE_INTEGER);
  return openReview(job, {
    ...live,
    lineup,
    budget,
    personas: live.personas ?? [],
    depth: 'quick',
    useCache: false,
    record: false,
    room: job.cwd,
  });
}

/**
 * Takes answer files through the same grounding, grouping and debate rules as any panel's. The findings that
 * each step is about come out in the same order every time, which is what gives them their labels.
 */
export async function replay(job: Job, live: Live, files: AnswerFile[]) {
  const reviews = files.filter((file) => roleOf(file) === 'review');
  if (!reviews.length)
    throw new UserError('None of the files is a review, with a "findings" list. Pass the reviews too.');
  if (unique(reviews.map(({ name }) => name)).length < reviews.length) {
    throw new UserError("Two reviews have the same file name, which is the reviewer's name. Rename one.");
  }
  const review = await openOwnReview(job, live, reviews.map(answered));
  await review.run();
  const [work] = review.cases as [Case];
  const masker = await maskerOf(
    files.map(({ text }) => text),
    job.privacy,
  );
  const answersTo = (role: Role) =>
    files
      .filter((file) => roleOf(file) === role)
      .flatMap(({ name, text }): { speaker: { name: string; family: string }; answer: Answer }[] => {
        const answer = parseAnswer(role, text);
        if (typeof answer !== 'string')
          return [{ speaker: { name, family: FAMILY }, answer: maskData(answer, masker.mask) }];
        work.notes.push(`The answer of ${name} could not be used: ${answer}.`);
        return [];
      });
  const active = (): Finding[] => work.docket.active().map(({ finding }) => finding);

  const toCritique = active();
  const critiques = answersTo('critique');
  for (const { speaker, answer } of critiques) await enterMoves(work, speaker, 2, toCritique, answer);
  for (const { speaker, answer } of critiques) await enterAdditions(work, speaker, toCritique, answer);

  const toDefend = active().filter(awaitsDefence);
  for (const { speaker, answer } of answersTo('defend')) {
    const turns = toDefend.map(({ debate }) => debate.length);
    await enterMoves(work, speaker, 2, toDefend, answer);
    // A defender that is none of the authors speaks for all of them.
    toDefend.forEach((finding, index) => {
      const authors = standingAuthors(finding);
      const [turn] = finding.reviewers.includes(speaker.name) ? [] : finding.debate.splice(turns[index] ?? 0);
      if (turn)
        finding.debate.push(
          ...(turn.move === 'RETRACT' ? authors : authors.slice(0, 1)).map((reviewer) => ({
            ...turn,
            reviewer,
          })),
        );
      work.docket.settle(finding);
    });
  }
  return { review, work, toCritique, toDefend, debated: critiques.length > 0 };
}
