import type { Reviewer } from '../backends/types.js';
import type { Change } from '../model/change.js';
import type { Finding } from '../model/finding.js';
import { MAX_ITEMS } from '../review/answers/parse.js';
import { pack } from '../review/batches.js';
import { corpusOf } from '../review/ground.js';
import { lineText, pathText, quoted } from '../review/prompts/code-text.js';
import { caseText } from '../review/prompts/debate.js';
import {
  fill,
  findingHeading,
  guidelinesText,
  labelAt,
  tagged,
  type Brief,
} from '../review/prompts/review.js';
import type { PrivateCopy } from './copy.js';

const MAX_LISTED_FILES = 300;

function fileText(path: string, text: string): string {
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  return [
    `File: ${pathText(path)}`,
    ...lines.map((each, index) => lineText({ line: index + 1, marker: ' ', text: each })),
  ].join('\n');
}

/** As many of `due` as one call can carry, most serious first, and the whole of their files where there is room. */
export async function fixPrompt(
  due: Finding[],
  { copy, change, brief }: { copy: PrivateCopy; change: Change; brief: Brief },
  { batchBytes, readsFiles }: Reviewer,
): Promise<{ asked: Finding[]; prompt: string }> {
  const texts = new Map<string, string>();
  for (const { file } of due) {
    const text = file !== null && !texts.has(file) && (await copy.maskedText(file));
    if (text) texts.set(file, text);
  }
  const corpus = corpusOf(change, texts);
  const describe = (finding: Finding) =>
    caseText(finding, corpus) + (finding.suggestion ? `\nSuggestion:\n${quoted(finding.suggestion)}` : '');
  const size = (finding: Finding) => Math.max(describe(finding).length, (2 * batchBytes) / MAX_ITEMS);
  const [asked = []] = pack(due, size, batchBytes);
  const cases = asked
    .map((each, index) => `${findingHeading(labelAt(index), each)}\n${describe(each)}`)
    .join('\n\n');

  const own = [...texts].filter(([path]) => asked.some(({ file }) => file === path));
  let room = batchBytes - cases.length;
  const files = own.flatMap(([path, text]) => {
    const shown = fileText(path, text);
    if (shown.length > room) return [];
    room -= shown.length;
    return shown;
  });
  const editable = [...new Set([...own.map(([path]) => path), ...copy.editable.keys()])].slice(
    0,
    MAX_LISTED_FILES,
  );
  const material = [
    tagged('findings', cases),
    tagged('editable-files', editable.map((path) => `> ${pathText(path)}`).join('\n')),
    tagged('files', files.join('\n')),
  ];
  const values = { guidelines: guidelinesText(brief), material: material.join('').trimEnd() };
  return { asked, prompt: fill('fix', readsFiles ? 'files' : 'none', values) };
}
