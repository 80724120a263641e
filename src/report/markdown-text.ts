// Makes outside text inert in GitHub's Markdown.
import { printable } from '../support/text.js';
import { inline } from './wording.js';

// GitHub finds mentions, references, addresses and emoji after it has undone escapes, but never inside code.
const AUTOMATIC = /@|:\/\/|www\.|#\d|gh-\d|(?:mailto|xmpp):|:[\w+-]+:|(?<![a-z\d])[\da-f]{7,40}(?![a-z\d])/i;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '`': '&#96;' };

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function code(text: string): string {
  const content = inline(text) || ' ';
  const [fence, pad] = [fenceFor(content, 1), content.includes('`') ? ' ' : ''];
  return fence + pad + content + pad + fence;
}

export function codeBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}

/** Prose on one line. The writer's own `code spans` stay code; nothing else is markup. */
export function words(text: string): string {
  let codeEnd = -1;
  return inline(text)
    .replace(/`([^`]+)`|[^ `]+|`/g, (piece, span: string | undefined, offset: number) => {
      if (span === undefined && !AUTOMATIC.test(piece)) {
        return piece.replace(/[&<>`\\*_[\]|~$#]/g, (character) => ENTITIES[character] ?? `\\${character}`);
      }
      // Two spans that touch would read as one longer run of backticks.
      const gap = offset === codeEnd ? ' ' : '';
      codeEnd = offset + piece.length;
      return gap + code(span ?? piece);
    })
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');
}
