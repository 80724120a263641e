import type { Finding } from '../../model/finding.js';
import type { Seat } from '../seats.js';
import { isCritique } from './rules.js';

/** Lower is better: another family, then another seat, then an author in a fresh context. */
function distance(seat: Seat, { statements }: Finding): number {
  if (statements.some(({ reviewer }) => reviewer === seat.name)) return 2;
  return statements.some(({ family }) => family === seat.reviewer.family) ? 1 : 0;
}

function bestFor(finding: Finding, seats: Seat[]): Seat[] {
  const earlier = seats.find(({ name }) => name === finding.debate.findLast(isCritique)?.reviewer);
  const least = Math.min(...seats.map((seat) => distance(seat, finding)));
  return earlier ? [earlier] : seats.filter((seat) => distance(seat, finding) === least);
}

/** Gives each finding one of its best critics, with as few critics, and so calls, as it can. */
export function assignCritics(findings: Finding[], seats: Seat[]): Map<Seat, Finding[]> {
  const assigned = new Map<Seat, Finding[]>();
  let waiting = seats.length ? findings.map((finding) => ({ finding, best: bestFor(finding, seats) })) : [];
  while (waiting.length) {
    const shares = seats.map((seat) => ({ seat, share: waiting.filter(({ best }) => best.includes(seat)) }));
    const { seat, share } = shares.reduce((most, each) =>
      each.share.length > most.share.length ? each : most,
    );
    assigned.set(
      seat,
      share.map(({ finding }) => finding),
    );
    waiting = waiting.filter((each) => !share.includes(each));
  }
  return assigned;
}
