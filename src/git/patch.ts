import type { Scratch } from './scratch.js';

export function writeBlob(scratch: Scratch, bytes: Buffer): Promise<string> {
  return scratch.git(['hash-object', '-w', '--no-filters', '--stdin'], { input: bytes });
}

/** A patch for `git apply`, byte for byte. `prefix` is the directory, with its slash, that the trees stand for. */
export function patchBetween(scratch: Scratch, from: string, to: string, prefix = ''): Promise<Buffer> {
  const prefixes = [`--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  return scratch.git.bytes(['diff-tree', '-r', '-p', '--text', '--full-index', ...prefixes, from, to]);
}
