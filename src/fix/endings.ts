// When the loop stops, and which findings it works on.
import { BUILTIN, isActive, type Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { sameIssue } from '../review/grouping/group.js';

export const ENDINGS = {
  clean: 'The review is clean.',
  'max-iterations': 'The limit of iterations was reached. To go further, raise --max-iterations.',
  'no-edits': 'The circuit breaker opened: the fixer made no edit that could be used.',
  'same-findings': 'The circuit breaker opened: the same findings came back.',
  disagreement:
    'The circuit breaker opened: the reviewers still disagree, and a disputed finding is yours to judge.',
  'nothing-to-fix':
    'What is left is not for the fixer: findings of the built-in checks, on the PR text or messages, or that no critic examined.',
  budget: 'The token budget ran out. To go further, raise budget_tokens.',
  'fixer-failed': 'The fixer gave no answer.',
  incomplete: 'The review is incomplete, so the code cannot be called clean.',
  unverified: 'No reviewer read the last edits.',
  interrupted: 'The loop was stopped.',
} as const;

export type Ending = keyof typeof ENDINGS;

/** The findings that the fixer gets. `quick` has no debate, so there it is enough that nobody has objected. */
export function upheld({ findings, depth }: Report): Finding[] {
  return findings.filter(
    (finding) =>
      isActive(finding) &&
      finding.file !== null &&
      !finding.reviewers.includes(BUILTIN) &&
      finding.status !== 'disputed' &&
      (finding.status !== 'solo' || depth === 'quick'),
  );
}

/** An edit changes the quote, and with it the id, of a defect that it fails to fix. The claim stays. */
function isSame(a: Finding, b: Finding): boolean {
  const words = ({ file, claim }: Finding) => ({ file, claim, evidence: '' });
  return a.id === b.id || (a.file === b.file && a.claim === b.claim) || sameIssue(words(a), words(b));
}

/** The findings of the first report that later reviews closed, and that have not come back in other code. */
export function fixedBy([first, ...later]: Report[]): Finding[] {
  const closed = new Set(later.flatMap(({ fixed }) => fixed.map(({ id }) => id)));
  const original = first?.findings.filter(isActive) ?? [];
  const standing = later.at(-1)?.findings.filter(isActive) ?? [];
  const newcomers = standing.filter(({ id }) => !original.some((each) => each.id === id));
  return original.filter(
    (finding) =>
      closed.has(finding.id) &&
      !standing.some(({ id }) => id === finding.id) &&
      !newcomers.some((each) => isSame(each, finding)),
  );
}

export interface Standing {
  /** The review of the real code, then that of each iteration. */
  reports: Report[];
  maxIterations: number;
  /** Whether the last review read every edited file. */
  verified: boolean;
  /** Whether the last review left something undone for lack of tokens. */
  outOfBudget: boolean;
}

/** Why the loop ends after its latest review; null if it goes on. */
export function endingOf({ reports, maxIterations, verified, outOfBudget }: Standing): Ending | null {
  const report = reports.at(-1) as Report;
  if (verified && report.outcome === 'clean') return 'clean';
  if (outOfBudget) return 'budget';
  if (!verified) return 'unverified';
  if (report.outcome === 'not-reviewed') return 'incomplete';
  const due = upheld(report);
  if (!due.length) {
    if (report.findings.some((each) => isActive(each) && each.status === 'disputed')) return 'disagreement';
    return report.outcome === 'partial' ? 'incomplete' : 'nothing-to-fix';
  }
  const repeats = (earlier: Finding[]) =>
    earlier.length === due.length && earlier.every((old) => due.some((each) => isSame(each, old)));
  if (reports.slice(0, -1).map(upheld).some(repeats)) return 'same-findings';
  return reports.length > maxIterations ? 'max-iterations' : null;
}
