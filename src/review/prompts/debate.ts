import type { Finding, Turn } from '../../model/finding.js';
import { unique } from '../../support/values.js';
import type { Corpus } from '../ground.js';
import { quoted, windowText } from './code-text.js';
import { fill, findingHeading, guidelinesText, labelAt, tagged, type Access, type Brief } from './review.js';

const MAX_TURNS = 6;

// Nobody is named: a critic should weigh the code, not who spoke.
function turnText({ move, reason, file, evidence, quoteFound }: Turn): string {
  const side = move === 'DEFEND' || move === 'RETRACT' ? 'Author' : 'Critic';
  const quote = evidence
    ? `\nQuote from ${file ?? 'the change'} (${quoteFound ? 'found' : 'NOT found'}): ${evidence}`
    : '';
  return `${side}, ${move}:\n${quoted(reason + quote)}`;
}

/** One finding with its code and its debate so far, without its label. */
export function caseText(finding: Finding, { changed, files }: Corpus): string {
  const path = finding.file ?? '';
  const code = windowText(finding, changed.get(path), files.get(path));
  return [
    quoted(unique(finding.statements.map(({ claim }) => claim)).join('\n')),
    `Quote:\n${quoted(finding.evidence)}`,
    ...(code ? [`Code:\n${code}`] : []),
    ...finding.debate.slice(-MAX_TURNS).map(turnText),
  ].join('\n');
}

export function findingsText(findings: Finding[], corpus: Corpus): string {
  const cases = findings.map(
    (finding, index) => `${findingHeading(labelAt(index), finding)}\n${caseText(finding, corpus)}`,
  );
  return tagged('findings', cases.join('\n\n')).trimEnd();
}

export function debatePrompt(
  role: 'critique' | 'defend',
  findings: Finding[],
  corpus: Corpus,
  brief: Brief,
  access: Access,
): string {
  return fill(role, access, { guidelines: guidelinesText(brief), findings: findingsText(findings, corpus) });
}
