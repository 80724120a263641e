import type { Finding, Status, Turn } from '../../model/finding.js';
import { unique } from '../../support/values.js';
import type { RawMove } from '../answers/parse.js';

export const MAX_ROUNDS = 5;

export const isCritique = ({ move }: Turn): boolean => move !== 'DEFEND' && move !== 'RETRACT';

/** A move as it counts: an objection whose quote is not found is only a concern. */
export function turnOf(
  raw: RawMove,
  reviewer: string,
  round: number,
  found: { file: string | null } | null,
): Turn {
  return {
    round,
    reviewer,
    move: raw.move === 'DISAGREE_EVIDENCE' && !found ? 'DISAGREE_CONCERN' : raw.move,
    reason: raw.reason,
    file: found ? found.file : raw.file,
    evidence: raw.evidence || null,
    quoteFound: found !== null,
  };
}

/**
 * The objection that stands, if any. Only a defence with code can end one: it closes a concern by itself, and
 * evidence once the critic then agrees. A critic that gives way to mere words changes nothing.
 */
export function objectionOf(debate: Turn[]): { answered: boolean } | null {
  return debate.reduce<{ hasCode: boolean; answered: boolean } | null>((open, { move, quoteFound }) => {
    if (move === 'DISAGREE_EVIDENCE') return { hasCode: true, answered: false };
    if (move === 'DISAGREE_CONCERN')
      return { hasCode: Boolean(open?.hasCode && !open.answered), answered: false };
    if (move === 'DEFEND' && quoteFound) return open?.hasCode ? { ...open, answered: true } : null;
    return move === 'AGREE' && open?.answered ? null : open;
  }, null);
}

/** The authors who have not retracted. */
export function standingAuthors({ statements, debate }: Pick<Finding, 'statements' | 'debate'>): string[] {
  const retracted = debate.filter(({ move }) => move === 'RETRACT').map(({ reviewer }) => reviewer);
  return unique(statements.map(({ reviewer }) => reviewer)).filter((name) => !retracted.includes(name));
}

export function statusOf(finding: Pick<Finding, 'statements' | 'debate'>): Status {
  const authors = standingAuthors(finding);
  if (!authors.length) return 'withdrawn';
  if (objectionOf(finding.debate)) return 'disputed';
  if (authors.length > 1) return 'cross-validated';
  return finding.debate.some(isCritique) ? 'consensus' : 'solo';
}

/** Whether the last turn is an objection that the authors have not had the chance to answer. */
export function awaitsDefence({ debate }: Finding): boolean {
  const last = debate.at(-1);
  return last !== undefined && isCritique(last) && objectionOf(debate) !== null;
}

/** Whether the critic's last turn brought nothing that an earlier one had not. */
export function isStalled({ debate }: Finding): boolean {
  const critiques = debate.filter(isCritique);
  const last = critiques.pop();
  const substance = (turn: Turn) => `${turn.move} ${turn.quoteFound ? turn.evidence : ''}`;
  return last !== undefined && critiques.some((turn) => substance(turn) === substance(last));
}

/** Sets everything that follows from a finding's statements and debate. */
export function settle(finding: Finding, familyOf: (reviewer: string) => string | undefined): void {
  finding.reviewers = unique(finding.statements.map(({ reviewer }) => reviewer));
  finding.status = statusOf(finding);
  const critics = finding.debate
    .filter(({ move }) => move === 'AGREE')
    .map(({ reviewer }) => familyOf(reviewer) ?? reviewer);
  const families = unique([...finding.statements.map(({ family }) => family), ...critics]);
  const agreed =
    finding.status === 'cross-validated' || (finding.status === 'consensus' && critics.length > 0);
  finding.oneFamily = agreed && families.length === 1;
}
