import hljs from 'highlight.js/lib/common';
import type { NumberedLine } from '../../model/change.js';
import { printable, shorten } from '../../support/text.js';
import { markup, Markup } from './markup.js';

/** The grammars are regular expressions, and some are slow on minified code. */
const LONGEST_LINE = 1000;

/** Each line's code, coloured by the language that the file's name suggests. */
export function highlight(path: string, lines: NumberedLine[]): Markup[] {
  const texts = lines.map(({ text }) =>
    shorten(printable(text.replace(/\r$/, '')).replaceAll('\n', ' '), LONGEST_LINE),
  );
  const language = path.split(/[./]/).at(-1)!;
  if (!hljs.getLanguage(language)?.name) return texts.map((text) => markup`${text}`);

  // The old and the new side are each valid code; interleaved, they are not.
  const side = (without: string) =>
    splitLines(
      hljs.highlight(texts.filter((_, index) => lines[index]!.marker !== without).join('\n'), { language })
        .value,
    );
  const [before, after] = [lines.some(({ marker }) => marker === '-') ? side('+') : [], side('-')];
  let [oldIndex, newIndex] = [0, 0];
  return lines.map(({ marker }) => {
    const old = marker === '+' ? undefined : before[oldIndex++];
    return new Markup(marker === '-' ? old! : after[newIndex++]!);
  });
}

/** Closes the spans that are open at the end of a line, and opens them again on the next. */
function splitLines(source: string): string[] {
  const open: string[] = [];
  return source.split('\n').map((line) => {
    const reopened = open.join('');
    for (const [tag] of line.matchAll(/<[^>]+>/g)) {
      if (tag === '</span>') open.pop();
      else open.push(tag);
    }
    return reopened + line + '</span>'.repeat(open.length);
  });
}
