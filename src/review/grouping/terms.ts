// Turns a claim into weighted terms: word stems, identifiers with their parts, and kinds of defect.
import { stemmer } from 'stemmer';
import { defectKinds } from './defect-kinds.js';

export type Terms = Map<string, number>;

const FUNCTION_WORDS = new Set(
  `a about after again against all also although an and another any are as at be because been before being
  between both but by can cannot could did do does doesn don during each either else etc even every for from
  further had has have here how however if in instead into is isn it its itself just like may might more most
  much must neither no nor not now of on once only onto or other otherwise our out over per rather same shall
  should since so some still such than that the their them then there therefore these they this those though
  through thus to too under unless until up upon us very via was we were what when whenever where whereas
  whether which while who whose why will with within without won would yet you your`.split(/\s+/),
);

const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{1,2}|[\p{L}\p{N}_]+/gu;
const PART_BOUNDARY = /_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/;
const LONGEST_TEXT = 2000;
const CHARACTERS_PER_WORD = 7;

const WEIGHTS = { word: 1, identifier: 0.7, identifierPart: 0.3, kind: 0.9 };

/** A claim leads with the defect and trails off into advice, so later words count for less. */
const fade = (position: number) => 1 / (1 + position / 12);

export const isKind = (term: string) => term.startsWith('@');

export function wordTerms(text: string): Terms {
  const squares: Terms = new Map();
  const add = (term: string, weight: number) => squares.set(term, (squares.get(term) ?? 0) + weight ** 2);
  (text.slice(0, LONGEST_TEXT).match(WORD) ?? []).forEach((word, position) => {
    const parts = word
      .split(PART_BOUNDARY)
      .filter(Boolean)
      .map((part) => part.toLowerCase());
    if (parts.length > 1) add(`#${parts.join('')}`, fade(position) * WEIGHTS.identifier);
    for (const part of parts) {
      if (FUNCTION_WORDS.has(part) || /^[a-z]$/.test(part)) continue;
      add(
        part === 'zero' ? '0' : stemmer(part),
        fade(position) * (parts.length > 1 ? WEIGHTS.identifierPart : WEIGHTS.word),
      );
    }
  });
  // Saying a word again adds less each time.
  return new Map([...squares].map(([term, sum]) => [term, sum ** 0.25]));
}

export function claimTerms(claim: string): Terms {
  const terms = wordTerms(claim);
  for (const { kind, offset } of defectKinds(claim.slice(0, LONGEST_TEXT))) {
    terms.set(`@${kind}`, WEIGHTS.kind * fade(offset / CHARACTERS_PER_WORD));
  }
  return terms;
}
