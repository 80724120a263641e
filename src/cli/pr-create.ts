import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { Passage } from '../gate/pull-request.js';
import { takeBodyFile, type GhCall } from '../github/body-file.js';
import { parseCreateArguments } from '../github/create-arguments.js';
import { requireGh } from '../github/gh.js';
import { handOver } from '../github/hand-over.js';
import { EXIT_STOP, messageOf, UserError } from '../model/errors.js';
import { template } from '../package-files.js';
import { printable } from '../support/text.js';

/** Rejects at an error that nothing catches, which would otherwise end the process before gh has run. */
async function crash(): Promise<never> {
  process.on('uncaughtException', () => {});
  const [error] = (await once(process, 'uncaughtException')) as unknown[];
  throw error;
}

async function reviewThenRunGh(words: string[], automatic: boolean): Promise<void> {
  const gh = requireGh();
  const create = parseCreateArguments(words);
  let call: GhCall = { args: create?.args ?? words };
  let verdict: Passage = { stop: false };
  if (create && !create.switches.has('help')) {
    try {
      const taken = await takeBodyFile(create);
      call = taken;
      const { reviewCreation } = await import('../gate/pr-creation.js');
      const creation = { cwd: process.cwd(), create, bodyFileText: taken.text, automatic };
      verdict = await Promise.race([reviewCreation(creation), crash()]);
    } catch (error) {
      process.stderr.write(`adversarial-review  Not reviewed: ${printable(messageOf(error))}\n`);
    }
  }
  if (verdict.stop) {
    process.exitCode = EXIT_STOP;
    return;
  }
  // Tells the shim not to run gh a second time, whatever our exit code.
  if (automatic && process.env.ADVERSARIAL_REVIEW_GH_RAN)
    writeFileSync(process.env.ADVERSARIAL_REVIEW_GH_RAN, '');
  await handOver(gh, call, {
    ADVERSARIAL_REVIEW_REVIEWED: verdict.reviewed,
    ADVERSARIAL_REVIEW_IN_GH: '1',
    ADVERSARIAL_REVIEW_GH_RAN: undefined,
    // gh's own push is checked by the same rules.
    ...(create?.switches.has('security') && { ADVERSARIAL_REVIEW_SECURITY: '1' }),
  });
}

/** `adversarial-review pr …` */
export async function pr(rest: string[]): Promise<void> {
  const words = ['pr', ...rest];
  const create = parseCreateArguments(words);
  const wantsHelp = create ? create.switches.has('help') : ['--help', '-h'].includes(rest[0] ?? '');
  if (wantsHelp) process.stdout.write(template('pr-create-help.txt'));
  else if (create) await reviewThenRunGh(words, false);
  else throw new UserError('Only "pr create" is wrapped. To review a pull request, use "run --target pr:N".');
}

/** What the gh shim calls, with all of gh's arguments. */
export function ghHook(words: string[]): Promise<void> {
  return reviewThenRunGh(words, true);
}
