import { join } from 'node:path';
import { findGh } from '../../github/gh.js';
import { LAUNCHERS, placeHook } from '../hooks.js';
import { findProfile } from '../profile.js';
import { staleness, type HookEvent } from '../scripts.js';
import { isShimFirst, shimPath, wantsShim } from '../shim.js';
import type { Site } from '../site.js';
import { note, ok, problem, REINSTALL, type Check } from './check.js';

const CONSENT = { team: ' --yes', global: ' --global-hooks' };

export async function checkHook(site: Site, event: HookEvent): Promise<Check> {
  const { active, where, file, shared, todo } = await placeHook(site, event);
  if (!active) {
    const effect = event === 'pre-push' ? 'Pushes are not reviewed' : 'review_on_commit is on';
    const mend = todo ?? REINSTALL + (shared ? CONSENT[shared.by] : '');
    return problem(`${effect}: git does not run our ${event} hook, which is missing or displaced. ${mend}`);
  }
  const stale = file
    ? staleness(file, event)
    : LAUNCHERS.map((name) => staleness(join(site.stateDir, name), name)).find(Boolean);
  return stale ? problem(`The ${event} hook ${stale}. ${REINSTALL}`) : ok(`The ${event} hook is ${where}.`);
}

export function checkShim(stateDir: string): Check {
  if (!wantsShim(stateDir)) return note('"gh pr create" is not reviewed here, as you chose with --no-gh.');
  if (!findGh()) return note('gh is not installed.');
  const stale = staleness(shimPath(), 'gh');
  if (stale) return problem(`The gh shim ${stale}. ${REINSTALL}`);
  if (isShimFirst()) return ok('The gh shim comes before gh on PATH.');
  const { path, line, hasLine } = findProfile();
  const mend = hasLine
    ? `Open a new shell. If that does not help, move ${line} to the end of ${path}.`
    : `${REINSTALL} --edit-profile (or --no-gh to do without)`;
  return problem(`"gh pr create" is not reviewed: the shim does not come before gh on PATH. ${mend}`);
}
