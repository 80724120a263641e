import { candidatePairs } from './candidates.js';
import { likeness } from './likeness.js';
import {
  profileOf,
  quotedLines,
  quoteSameCode,
  type Claim,
  type Profile,
  type RaisedClaim,
} from './profile.js';

/**
 * Groups findings that describe the same bug. Every finding is in exactly one group, and neither
 * the groups nor their order depend on the order of the input.
 */
export function groupFindings<T extends RaisedClaim>(findings: T[]): T[][] {
  const repeats = literalRepeats(findings);
  const profiles = repeats.map(([first]) => profileOf(first!));
  discountTopics(profiles);

  const links = candidatePairs(profiles)
    .map(([a, b]) => ({ a, b, score: likeness(profiles[a]!, profiles[b]!) }))
    .filter(({ score }) => score >= 0)
    .sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b);

  // Best link first. Two groups join only if their members match on average, so likeness does not chain.
  const groupOf = profiles.map((_, index) => [index]);
  for (const { a, b } of links) {
    const [first, second] = [groupOf[a]!, groupOf[b]!];
    if (first === second) continue;
    let total = 0;
    for (const x of first) for (const y of second) total += likeness(profiles[x]!, profiles[y]!);
    if (total < 0) continue;
    const joined = [...first, ...second].sort((x, y) => x - y);
    for (const index of joined) groupOf[index] = joined;
  }
  return [...new Set(groupOf)].map((group) => group.flatMap((index) => repeats[index]!));
}

/** Whether two findings, from any reviewers and runs, are one bug. Line numbers play no part. */
export function sameIssue(a: Claim, b: Claim): boolean {
  // The same mistake in other code is another finding: dismissing one must not hide the next.
  if (a.file !== b.file || quoteSameCode(quotedLines(a), quotedLines(b)) === false) return false;
  const anonymous = ({ file, claim, evidence }: Claim) => profileOf({ file, claim, evidence });
  return likeness(anonymous(a), anonymous(b)) >= 0;
}

/** Identical findings together, in an order that depends only on their content. */
function literalRepeats<T extends RaisedClaim>(findings: T[]): T[][] {
  const byContent = new Map<string, T[]>();
  for (const finding of findings) {
    const { file, line, reviewer, claim, evidence } = finding;
    const key = JSON.stringify([file, String(line).padStart(9), reviewer, claim, evidence ?? '']);
    if (!byContent.get(key)?.push(finding)) byContent.set(key, [finding]);
  }
  return [...byContent.keys()].sort().map((key) => byContent.get(key)!);
}

/** A term that one reviewer uses in several findings is the change's topic, and tells less about which bug is meant. */
function discountTopics(profiles: Profile[]): void {
  const uses = new Map<string, (string | null)[]>();
  for (const { terms, reviewer } of profiles) {
    for (const term of terms.keys()) if (!uses.get(term)?.push(reviewer)) uses.set(term, [reviewer]);
  }
  const factors = new Map(
    [...uses].map(([term, reviewers]) => [term, (1 + reviewers.length - new Set(reviewers).size) ** -0.15]),
  );
  for (const { terms } of profiles) {
    for (const [term, weight] of terms) terms.set(term, weight * factors.get(term)!);
  }
}
