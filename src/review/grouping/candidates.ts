// Finds the few findings that each one could match, so that thousands need not all be compared in full.
import { inDifferentFiles, linesApart } from './likeness.js';
import type { Profile } from './profile.js';

const CANDIDATES = 24;

/** Pairs of indexes, the lower first. */
export function candidatePairs(profiles: Profile[]): [number, number][] {
  const postings = new Map<string, { indexes: number[]; weights: number[] }>();
  const entries = profiles.map(({ terms, quote }, index) => {
    const length = Math.hypot(...terms.values());
    const weighted: [string, number][] = [...terms].map(([term, weight]) => [term, weight / length]);
    weighted.push([`>${quote[0] ?? profiles[index]!.wording}`, 0.5]);
    return weighted.map(([term, weight]) => {
      const posting = postings.get(term) ?? { indexes: [], weights: [] };
      postings.set(term, posting);
      posting.indexes.push(index);
      posting.weights.push(weight);
      return { posting, weight };
    });
  });

  const pairs = new Set<number>();
  const scores = new Float64Array(profiles.length);
  profiles.forEach((profile, index) => {
    scores.fill(0);
    for (const {
      posting: { indexes, weights },
      weight,
    } of entries[index]!) {
      for (let at = 0; at < indexes.length; at++) scores[indexes[at]!]! += weight * weights[at]!;
    }
    const best: number[] = [];
    for (let other = 0; other < profiles.length; other++) {
      if (scores[other] === 0 || other === index || inDifferentFiles(profile, profiles[other]!)) continue;
      const distance = linesApart(profile, profiles[other]!);
      if (distance && profile.reviewer === profiles[other]!.reviewer) continue;
      if (distance !== null) scores[other]! += 0.5 / (1 + distance);
      keepBest(best, other, scores);
    }
    for (const other of best) pairs.add(Math.min(index, other) * profiles.length + Math.max(index, other));
  });
  return [...pairs].map((pair) => [Math.floor(pair / profiles.length), pair % profiles.length]);
}

function keepBest(best: number[], index: number, scores: Float64Array): void {
  let rank = best.length;
  while (rank > 0 && scores[best[rank - 1]!]! < scores[index]!) rank--;
  if (rank === CANDIDATES) return;
  best.splice(rank, 0, index);
  if (best.length > CANDIDATES) best.pop();
}
