// A fix loop's result for people: on a terminal, and as a changelog in Markdown.
import type { Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { code, words } from '../report/markdown-text.js';
import { paint, phrases, prose, wrap, type TextOptions } from '../report/terminal/layout.js';
import { renderFinding, renderHeadline } from '../report/text.js';
import { inline, place, reviewerTroubles, TOOL, usageSummary } from '../report/wording.js';
import { plural, printable } from '../support/text.js';
import { unique } from '../support/values.js';
import type { FixResult, Iteration } from './result.js';

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim());

function tally({ number, findings, edits, refused, outcome }: Iteration): string {
  const counts = [plural(findings.length, 'finding'), plural(edits.length, 'edit')];
  const parts = [...counts, refused.length && `${refused.length} refused`, outcome && `review: ${outcome}`];
  return `Iteration ${number}: ${parts.filter(Boolean).join(', ')}`;
}

/** What each iteration did, and what the patch closes and leaves. `last` is the latest review. */
export function storyText(result: FixResult, last: Report, options: TextOptions): string {
  const { bold, cyan, green, yellow } = paint(options);
  const say = (label: string, text: string) => wrap(`${label}  ${prose(text, options)}`, options, '');
  const judged = result.judges.length ? `, judged by ${result.judges.join(', ')}` : '';
  const iterations = result.iterations.map((iteration) => [
    tally(iteration),
    ...linesOf(iteration.changelog).flatMap((line) => wrap(prose(line, options), options)),
    ...iteration.refused.flatMap(({ file, message }) => say(yellow('refused'), `${file}: ${message}`)),
  ]);
  const under = (heading: string, findings: Finding[], render: typeof renderFinding) =>
    findings.length ? [heading, ...findings.map((finding) => render(finding, options))] : [];
  return [
    say(bold(`${TOOL} fix`), `${last.target.label} · edits by ${result.fixer}${judged}`),
    ...iterations,
    under(green('Fixed by the patch'), result.fixed, renderHeadline),
    under(yellow('Still open'), result.remaining, renderFinding),
    unique([...reviewerTroubles(last), ...last.notes]).flatMap((note) => say(cyan('note'), note)),
  ]
    .filter((block) => block.length)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

/** Why the loop ended, where the patch is, and what to do next. */
export function endingText(result: FixResult, options: TextOptions): string {
  const { bold, cyan, dim, red } = paint(options);
  const { files, patch, applied, applyError, applyCommand, changelogPath, iterations } = result;
  const size = plural(files.length, 'file');
  const state = applied
    ? `Applied to ${size}. Nothing is staged or committed.`
    : files.length
      ? `The patch edits ${size}, and is not applied${result.verified ? '' : ' or verified'}.`
      : 'There is no patch.';
  return [
    ...result.notes.flatMap((note) => wrap(`${cyan('note')}  ${prose(note, options)}`, options, '')),
    ...wrap(bold(result.message), options, ''),
    ...(applyError ? wrap(red(inline(applyError)), options, '') : []),
    state,
    // Paths and commands are never wrapped, so that they can be copied.
    ...(patch ? [printable(applied ? `patch      ${patch}` : `apply it   ${applyCommand}`)] : []),
    ...(changelogPath ? [printable(`changelog  ${changelogPath}`)] : []),
    ...phrases(iterations.length ? [usageSummary(result.usage)] : [], options).map(dim),
  ].join('\n');
}

/** Safe to paste into a PR. */
export function changelogOf({ message, iterations, fixed, remaining }: FixResult): string {
  const listed = (heading: string, findings: Finding[]) =>
    findings.length
      ? [
          `## ${heading}`,
          findings.map((each) => `- ${each.severity} ${code(place(each))} ${words(each.claim)}`).join('\n'),
        ]
      : [];
  const sections = iterations.flatMap((iteration) => [
    `## ${tally(iteration)}`,
    [
      ...linesOf(iteration.changelog).map((line) => `- ${words(line.replace(/^\s*[-*] /, ''))}`),
      ...unique(iteration.edits.map(({ file }) => `- Edited ${code(file)}.`)),
      ...iteration.refused.map((edit) => `- Refused an edit of ${code(edit.file)}: ${edit.message}.`),
    ].join('\n'),
  ]);
  const blocks = [
    '# Changelog',
    message,
    ...listed('Fixed by the patch', fixed),
    ...listed('Still open', remaining),
    ...sections,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
