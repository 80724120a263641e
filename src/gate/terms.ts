import { isPrivateCheckout } from '../change/inputs.js';
import { keysFrom, NO_SWITCHES, switchesFrom } from '../config/flags.js';
import { defaultConfig, plainSettings } from '../config/merge.js';
import type { Place } from '../config/place.js';
import { loadProject, type Project } from '../config/project.js';
import { variable } from '../config/variables.js';
import type { Config } from '../model/config.js';
import { messageOf, UserError } from '../model/errors.js';
import { termsOf, type Terms } from '../review/job.js';
import { readInstallation } from '../store/installation.js';
import { printable } from '../support/text.js';
import { toStderr, type Output } from './hold.js';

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
  try {
    const switches = switchesFrom({ security });
    const project = await loadProject(place, { flags: keysFrom({}), automatic });
    const { mode } = project.config;
    if (!(automatic ? MODES[kind].includes(mode) : mode !== 'off') && !switches.security) return null;
    const terms = termsOf(project, switches);
    if (await isPrivateCheckout(project))
      terms.noModels = 'This checkout is listed in private_repos, so no model was asked.';
    return { project, terms };
  } catch (error) {
    if (variable('mode') === 'off') return null;
    const project = { ...place, ...plainSettings(defaultConfig(true)) };
    return {
      project,
      terms: {
        ...termsOf(project, NO_SWITCHES),
        noModels: `No model was asked, as the configuration is broken. ${messageOf(error)}`,
      },
    };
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
