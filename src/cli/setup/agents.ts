import { homedir } from 'node:os';
import which from 'which';
import type { Edit } from '../../install/agents/edits.js';
import { HARNESS_NAMES, harnesses, harnessNamed } from '../../install/agents/harnesses.js';
import {
  foundHarnesses,
  hasSandboxExclusion,
  installAgents,
  removeAgents,
} from '../../install/agents/index.js';
import { SANDBOX_EXCLUSION } from '../../install/agents/texts.js';
import { UserError } from '../../model/errors.js';
import { template } from '../../package-files.js';
import { canAsk, confirm, say } from './dialogue.js';

export interface AgentsOptions {
  /** Comma-separated names; by default, those that are found. */
  harness?: string;
  remove?: boolean;
  sandboxExclusion?: boolean;
}

function report(edits: Edit[]): void {
  for (const { path, result, reason } of edits)
    say(`${result.padEnd(9)}  ${path.replace(`${homedir()}/`, '~/')}${reason ? `: ${reason}` : ''}`);
  if (edits.some(({ result }) => result === 'failed')) process.exitCode = 2;
}

function offerExclusion(): Promise<boolean> {
  say(template('agents/sandbox-offer.txt').trim());
  return confirm({}, `Exclude "${SANDBOX_EXCLUSION}" from the sandbox?`, false);
}

export async function setupAgents(options: AgentsOptions): Promise<void> {
  const named = options.harness?.split(',').map((name) => harnessNamed(name.trim()));
  if (options.remove) {
    const edits = removeAgents(named ?? HARNESS_NAMES);
    return edits.length ? report(edits) : say('Nothing to remove.');
  }
  const names = [...new Set(named ?? foundHarnesses())];
  if (!names.length)
    throw new UserError(`No coding agent was found. Name one with --harness ${HARNESS_NAMES.join('|')}.`);

  const undecided =
    names.includes('claude') && options.sandboxExclusion === undefined && !hasSandboxExclusion();
  const sandboxExclusion = undecided && canAsk({}) ? await offerExclusion() : options.sandboxExclusion;
  const edits = installAgents(names, { sandboxExclusion });
  say(`Skills, commands and tool hooks for ${names.join(', ')}:`);
  report(edits);

  say('\nThe hooks act only in repositories where you ran "adversarial-review setup".');
  if (edits.some(({ path, result }) => path === harnesses().codex.hook?.settings && result === 'written'))
    say('Codex skips a new hook until you trust it: start codex and type /hooks.');
  if (undecided && !canAsk({}))
    say("If you use Claude Code's sandbox, run this again with --sandbox-exclusion.");
  if (!which.sync('adversarial-review', { nothrow: true }))
    say('The skills run "adversarial-review", which is not on your PATH. Put it there.');
}
