import type { Place } from '../config/place.js';
import { readInstallation } from '../store/installation.js';
import { gateTerms, type Occasion } from './terms.js';

/** Whether a push or a pull request from here is reviewed without being asked for. */
export async function isArmed(
  place: Place,
  kind: 'push' | 'pull-request',
  security: boolean,
): Promise<boolean> {
  if (!readInstallation(place.stateDir)) return false;
  const modes: Occasion['modes'] = kind === 'push' ? ['on-push'] : ['on-push', 'on-pr-create'];
  return (await gateTerms(place, { modes, automatic: true, security })) !== null;
}
