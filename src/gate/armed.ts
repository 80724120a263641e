import type { Place } from '../config/place.js';
import { gateTerms, type Occasion } from './terms.js';

/** Whether a push or a pull request from here is reviewed without being asked for. */
export async function isArmed(place: Place, kind: Occasion['kind'], security: boolean): Promise<boolean> {
  return (await gateTerms(place, { kind, automatic: true, security })) !== null;
}
