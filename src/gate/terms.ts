import { isPrivateCheckout } from '../change/inputs.js';
import { keysFrom, NO_SWITCHES, switchesFrom } from '../config/flags.js';
import { plainSettings } from '../config/merge.js';
import type { Place } from '../config/place.js';
import { loadProject, type Project } from '../config/project.js';
import { salvageConfig } from '../config/salvage.js';
import { parseSwitch, variable } from '../config/variables.js';
import type { Config } from '../model/config.js';
import { messageOf, UserError } from '../model/errors.js';
import { termsOf, type Terms } from '../review/job.js';
import { readInstallation } from '../store/installation.js';
import { printable } from '../support/text.js';
import { toStderr, type Output } from './printer.js';

/** The modes in which each occasion is reviewed without being asked for. */
const MODES: Record<Occasion['kind'], Config['mode'][]> = {
  push: ['on-push'],
  'pull-request': ['on-push', 'on-pr-create'],
  commit: ['on-push', 'on-pr-create'],
};

export interface Occasion {
  kind: 'push' | 'pull-request' | 'commit';
  automatic: boolean;
  security?: boolean;
}

/** The terms for a push or a PR, or null if no review is wanted here. A broken configuration leaves the built-in checks. */
export async function gateTerms(
  place: Place,
  { kind, automatic, security }: Occasion,
): Promise<{ project: Project; terms: Terms } | null> {
  if (automatic && !readInstallation(place.stateDir)) return null;
  const wanted = ({ mode }: Config) => (automatic ? MODES[kind].includes(mode) : mode !== 'off');
  try {
    const switches = switchesFrom({ security });
    const project = await loadProject(place, { flags: keysFrom({}), automatic });
    if (!wanted(project.config) && !switches.security) return null;
    const terms = await termsOf(project, switches);
    if (await isPrivateCheckout(project))
      terms.noModels = 'This checkout is listed in private_repos, so no model was asked.';
    return { project, terms };
  } catch (error) {
    const project = { ...place, ...plainSettings(salvageConfig(place)) };
    const switches = {
      ...NO_SWITCHES,
      security: security || parseSwitch(variable('security') ?? '') === true,
    };
    if (!wanted(project.config) && !switches.security) return null;
    const noModels = `The configuration is broken, so no model was asked, and private terms that could not be read were not checked. ${messageOf(error)}`;
    return { project, terms: { ...(await termsOf(project, switches)), noModels } };
  }
}

/** Whatever goes wrong in `review`, the push or the PR goes on. */
export async function advisory(
  what: string,
  output: Output = toStderr,
  review: () => Promise<boolean>,
): Promise<{ stop: boolean }> {
  try {
    return { stop: await review() };
  } catch (error) {
    const cause = error instanceof UserError ? messageOf(error) : `${messageOf(error).replace(/\.$/, '')}.`;
    output(`adversarial-review  Not reviewed: ${printable(cause)} The ${what} goes on.\n`);
    return { stop: false };
  }
}
