// A file as text that turns back into exactly its bytes, and edits that leave its line endings alone.
import { isUtf8 } from 'node:buffer';

// A byte that is not UTF-8 is held as a lone surrogate, which no real text contains.
const RAW = 0xdc00;
const RAW_BYTE = /([\udc80-\udcff])/u;

export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (run) => {
    const part = Buffer.from(run, 'latin1');
    return isUtf8(part) ? part.toString() : [...part].map((byte) => String.fromCharCode(RAW + byte)).join('');
  });
}

export function encode(text: string): Buffer {
  const parts = text.split(RAW_BYTE);
  return Buffer.concat(
    parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - RAW) : Buffer.from(part))),
  );
}

export const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/** One replacement. Its offsets and text count a line ending as `\n`, so it fits a checkout with either kind. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

function advance(text: string, from: number, characters: number): number {
  let at = from;
  for (let count = 0; count < characters; count++) at += text.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/** A line that is kept keeps its ending; a new one takes that of the line where the splice starts. */
export function splice(text: string, { start, end, text: replacement }: Splice): string {
  const from = advance(text, 0, start);
  const to = advance(text, from, end - start);
  const next = text.indexOf('\n', from);
  const usual = text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
  const endings = new Map<string, string[]>();
  for (const line of text.slice(from, to).split('\n').slice(0, -1)) {
    const [words, ending] = line.endsWith('\r') ? [line.slice(0, -1), '\r\n'] : [line, '\n'];
    if (!endings.get(words)?.push(ending)) endings.set(words, [ending]);
  }
  const lines = replacement.split('\n');
  const last = lines.pop();
  const written = lines.map((line) => line + (endings.get(line)?.shift() ?? usual)).join('');
  return text.slice(0, from) + written + last + text.slice(to);
}
