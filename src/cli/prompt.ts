import { UserError } from '../model/errors.js';
import { briefOf } from '../review/job.js';
import { answered, openOwnReview, replay } from '../review/own-panel.js';
import { loadPersonas } from '../review/personas.js';
import { debatePrompt } from '../review/prompts/debate.js';
import { choose } from '../support/suggest.js';
import { printable } from '../support/text.js';
import { readAnswerFiles } from './answer-files.js';
import { print } from './output.js';
import { openTarget, readSubject, type TargetFlags } from './target.js';

// Past this a subagent would read only a part, and the report could not know which.
const MAX_PROMPT_LENGTH = 1 << 20;

export async function prompt(
  paths: string[],
  flags: TargetFlags & { role?: string; persona?: string },
): Promise<void> {
  const role = choose('--role', flags.role ?? 'review', ['review', 'critique', 'defend']);
  const files = readAnswerFiles(paths);
  if (role === 'review' && files.length)
    throw new UserError('Answer files are for --role critique and --role defend. Add one of them.');
  const opened = await openTarget(flags);
  const job = { ...opened.terms, subjects: [await readSubject(opened, flags)] };
  const live = { id: '', scratch: opened.origin.scratch };

  let text;
  if (role === 'review') {
    const personas = await loadPersonas(flags.persona ? [flags.persona] : [], job.cwd, job.privacy);
    const review = await openOwnReview(job, { ...live, personas }, [
      answered({ name: 'subagent', text: '' }),
    ]);
    text = (await review.plannedCalls())[0]?.prompt;
  } else {
    const replayed = await replay(job, live, files);
    const findings = role === 'critique' ? replayed.toCritique : replayed.toDefend;
    text = findings.length
      ? debatePrompt(role, findings, replayed.work.evidence.corpus, briefOf(job), 'checkout')
      : undefined;
  }
  if (!text)
    return void process.stderr.write(
      `adversarial-review: there is nothing to ${role}. Go on to synthesize.\n`,
    );
  if (text.length > MAX_PROMPT_LENGTH)
    throw new UserError(
      'The prompt would be over the limit of 1 MB. Use "run", which splits it, or a smaller --target.',
    );
  print(printable(text));
}
