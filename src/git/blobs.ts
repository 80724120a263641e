import type { Git } from './run.js';
import { MAX_FILE_BYTES } from './scratch.js';

const SNIFFED_BYTES = 8000;

export type Blob = { kind: 'text'; bytes: Buffer } | { kind: 'binary' | 'too large' | 'missing' };

function classify(bytes: Buffer, size: number): Blob {
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return { kind: 'binary' };
  return size > MAX_FILE_BYTES ? { kind: 'too large' } : { kind: 'text', bytes };
}

/** The content of each file or tag, named by id or as `tree:path`, in order. Memory holds one file at a time. */
export async function* readBlobs(git: Git, names: string[]): AsyncGenerator<[name: string, blob: Blob]> {
  if (!names.length) return;
  let index = 0;
  let header = '';
  let object: { wanted: boolean; size: number; seen: number; parts: Buffer[] } | undefined;
  for await (const chunk of git.stream(['cat-file', '--batch', '--buffer'], {
    input: `${names.join('\n')}\n`,
  })) {
    for (let at = 0; at < chunk.length;) {
      if (!object) {
        const end = chunk.indexOf(10, at);
        header += chunk.toString('latin1', at, end < 0 ? undefined : end);
        if (end < 0) break;
        at = end + 1;
        const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(header) ?? [];
        header = '';
        if (type)
          object = { wanted: type === 'blob' || type === 'tag', size: Number(size), seen: 0, parts: [] };
        else yield [names[index++] ?? '', { kind: 'missing' }];
        continue;
      }
      // A newline follows the content.
      const part = chunk.subarray(at, at + object.size + 1 - object.seen);
      if (object.size <= MAX_FILE_BYTES || object.seen < SNIFFED_BYTES) object.parts.push(part);
      at += part.length;
      object.seen += part.length;
      if (object.seen <= object.size) continue;
      const bytes = Buffer.concat(object.parts).subarray(0, object.size);
      yield [names[index++] ?? '', object.wanted ? classify(bytes, object.size) : { kind: 'missing' }];
      object = undefined;
    }
  }
}
