import type { Scratch } from './scratch.js';

export function writeBlob(scratch: Scratch, bytes: Buffer): Promise<string> {
  return scratch.git(['hash-object', '-w', '--no-filters', '--stdin'], { input: bytes });
}

/** A patch for `git apply`, byte for byte. */
export function patchBetween(scratch: Scratch, from: string, to: string): Promise<Buffer> {
  return scratch.git.bytes(['diff-tree', '-r', '-p', '--text', '--full-index', from, to]);
}
