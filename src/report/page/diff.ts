// Code on the page: the lines around one finding, and the whole change.
import { numberedLines, type Change, type ChangedFile, type NumberedLine } from '../../model/change.js';
import { isActive, type Finding } from '../../model/finding.js';
import { plural } from '../../support/text.js';
import { highlight } from './highlight.js';
import { markup, type Markup } from './markup.js';

const CONTEXT = 5;
/** Lines before the shown ones that the highlighter reads, to know whether a comment or string is open. */
const RUN_UP = 60;
/** Keeps the page quick to write and to open. */
const MOST_LINES = 20_000;
const ROW_CLASSES = { '+': 'added', '-': 'removed', ' ': 'same' };

const keyOf = ({ line, marker, text }: NumberedLine) => `${line}${marker === '-' ? '-' : ' '}${text}`;

/** An excerpt starts with a line of context, which is not part of the quote. */
function quotedLines({ excerpt, line }: Finding): NumberedLine[] {
  return excerpt.filter((row) => line === null || row.line >= line);
}

function rows(
  path: string,
  lines: NumberedLine[],
  findings: Finding[],
  { linked = false, from = 0 } = {},
): Markup {
  const quoted = new Set(findings.flatMap(quotedLines).map(keyOf));
  const starts = findings.map((finding) => ({ finding, key: quotedLines(finding).map(keyOf)[0] }));
  const code = highlight(path, lines).slice(from);
  return markup`<div class="code">${lines.slice(from).map((row, index) => {
    const key = keyOf(row);
    const links =
      linked &&
      starts
        .filter((start) => start.key === key)
        .map(
          ({ finding: { id, severity } }) =>
            markup`<a class="badge ${severity}" href="#finding-${id}">${severity} ${id}</a>`,
        );
    return markup`<div class="row ${ROW_CLASSES[row.marker]}${quoted.has(key) && ' quoted'}"><span class="number">${row.marker !== '-' && row.line}</span><span class="marker">${row.marker}</span><code>${code[index]}</code>${links}</div>`;
  })}</div>`;
}

export function quoteBlock(text: string | null): Markup | false {
  return Boolean(text?.trim()) && markup`<pre><code>${text}</code></pre>`;
}

/** The diff around a finding; failing that, its excerpt or its bare quote. */
export function findingCode(finding: Finding, change: Change | null): Markup | false {
  const quoted = quotedLines(finding);
  if (finding.file === null || !quoted.length) return quoteBlock(finding.evidence);
  const first = keyOf(quoted[0]!);
  const hunks = change?.files.find(({ path }) => path === finding.file)?.hunks ?? [];
  for (const lines of hunks.map(numberedLines)) {
    const start = lines.findIndex((row) => row.line === quoted[0]!.line && keyOf(row) === first);
    if (start < 0) continue;
    const begin = Math.max(start - RUN_UP, 0);
    const from = Math.max(start - CONTEXT, 0) - begin;
    return rows(finding.file, lines.slice(begin, start + quoted.length + CONTEXT), [finding], { from });
  }
  return rows(finding.file, finding.excerpt, [finding]);
}

export function changeSection(change: Change | null, findings: Finding[]): Markup | false {
  if (!change?.files.length) return false;
  let room = MOST_LINES;
  const files = change.files.map((file) => {
    const own = findings.filter((finding) => finding.file === file.path && isActive(finding));
    const size = file.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);
    const fits = size <= room;
    if (fits) room -= size;
    const body = fits
      ? file.hunks.map((hunk) => rows(file.path, numberedLines(hunk), own, { linked: true }))
      : markup`<p>${plural(size, 'line')}: too long for this page.</p>`;
    return markup`<details class="file"><summary><code>${file.path}</code> <span class="muted">${fileFacts(file, own)}</span></summary>${size ? body : markup`<p>No lines to show.</p>`}</details>`;
  });
  return markup`<section><h2>The change</h2>${files}</section>`;
}

function fileFacts(file: ChangedFile, findings: Finding[]): string {
  const count = (marker: string) =>
    file.hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === marker).length;
  return [
    file.oldPath ? `renamed from ${file.oldPath}` : file.status,
    file.note,
    file.leftOut ? `left out (${file.leftOut})` : `+${count('+')} −${count('-')}`,
    findings.length > 0 && plural(findings.length, 'finding'),
  ]
    .filter(Boolean)
    .join(' · ');
}
