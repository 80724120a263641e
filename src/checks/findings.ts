import { BUILTIN, type Finding, type Severity } from '../model/finding.js';
import { digest, plural, shorten } from '../support/text.js';
import { groupBy } from '../support/values.js';
import { MASK } from './masker.js';
import type { Hit } from './scan.js';

/** Hits that a change adds in one place. */
export interface Sighting {
  /** Null for text that is not in a file. */
  file: string | null;
  /** Where, when `file` does not say it all: `the PR text`, `commit 1a2b3c4, and removed again`. */
  where: string | null;
  hits: Hit[];
}

const REWRITE =
  'Take it out of every commit that holds it: a later commit that removes it still publishes it.';

const WORDING: Record<
  Exclude<Hit['kind'], 'harmless secret'>,
  [Severity, claim: string, suggestion: string]
> = {
  secret: [
    'critical',
    'A secret (NAME) is about to be published',
    `Revoke it if it has left this machine. ${REWRITE}`,
  ],
  'private term': ['high', 'A private term is about to be published', REWRITE],
  'advisory id': [
    'high',
    'An advisory id is about to be published',
    'Leave it out until the advisory is public.',
  ],
  'conflict marker': [
    'high',
    'A merge conflict marker is left in',
    'Resolve the conflict and remove the markers.',
  ],
  bidi: [
    'high',
    'A bidirectional control character makes this line display in another order than it is read',
    'Remove it, or write it as an escape.',
  ],
};

/** A secret is the same wherever it moves in its file; anything else is known by its line. */
const identity = (hit: Hit) => `${hit.kind}\0${hit.kind === 'secret' ? hit.value : hit.source.hash}`;

/** Those of `hits` that `before` does not have. */
export function introduced(hits: Hit[], before: Hit[]): Hit[] {
  const old = new Set(before.map(identity));
  return hits.filter((hit) => !old.has(identity(hit)));
}

/** `line` is the hit's line, masked. */
function evidenceOf(hit: Hit, line: string): string {
  const at = line.indexOf(hit.kind === 'bidi' ? hit.value : MASK);
  return shorten(at > 120 ? `…${line.slice(at - 60, at + 200).toWellFormed()}` : line, 200);
}

/**
 * One finding for each secret, and one for each other kind in each place. The first sighting counts. An id
 * comes from the unmasked text, so dismissing one secret never hides another.
 */
export function checkFindings(sightings: Sighting[], mask: (text: string) => string): Finding[] {
  const results = new Map<string, Finding>();
  const maskedLines = new Map<Hit['source'], string>();
  for (const { file, where, hits } of sightings) {
    const groups = groupBy(hits, (hit) => (hit.kind === 'secret' ? identity(hit) : hit.kind));
    for (const group of groups.values()) {
      const [hit] = group;
      const fingerprint = digest(file ?? '', [...new Set(group.map(identity))].join('\n'));
      if (!hit || hit.kind === 'harmless secret' || results.has(fingerprint)) continue;
      const [severity, sentence, suggestion] = WORDING[hit.kind];
      const more = hit.kind === 'conflict marker' ? 0 : new Set(group.map(({ line }) => line)).size - 1;
      const claim = [
        sentence.replace('NAME', hit.name),
        where ? ` in ${mask(where)}` : '',
        more ? ` (also on ${plural(more, 'other line')})` : '',
      ].join('');
      if (!maskedLines.has(hit.source)) {
        // The term itself may go on in the next line.
        const { text } = hit.source;
        const [start = ''] = hit.value.split(/\s*\n/);
        maskedLines.set(hit.source, mask(start === hit.value ? text : text.replace(start, MASK)));
      }
      const evidence = evidenceOf(hit, maskedLines.get(hit.source) ?? '');
      const line = file === null ? null : hit.line;
      const finding: Finding = {
        id: fingerprint.slice(0, 6),
        severity,
        file: file === null ? null : mask(file),
        line,
        claim,
        evidence,
        suggestion,
        reviewers: [BUILTIN],
        grounded: true,
        status: 'solo',
        dismissed: false,
        state: 'new',
        inChange: true,
        oneFamily: false,
        statements: [],
        debate: [],
        excerpt: line === null ? [] : [{ line, marker: '+', text: evidence }],
      };
      results.set(fingerprint, finding);
    }
  }
  return [...results.values()];
}
