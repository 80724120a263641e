import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode, splice, withLineFeeds } from '../../src/fix/file-text.ts';

const seeded = { seed: 7, numRuns: 300 };
const textOf = (...parts) => fc.array(fc.constantFrom(...parts)).map((list) => list.join(''));

test('any bytes survive being read as text', () => {
  const part = fc.oneof(
    fc.uint8Array(),
    fc.constantFrom('é', '💀', '\ufeff', 'a').map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const bytes = Buffer.concat(parts);
      expect(encode(decode(bytes))).toEqual(bytes);
    }),
    seeded,
  );
});

test('a splice changes the same words whatever the line endings, and one that changes none keeps every ending', () => {
  fc.assert(
    fc.property(
      textOf('a', 'b', '\n', '\r\n'),
      textOf('a', 'c', '\n'),
      fc.nat(),
      fc.nat(),
      (file, text, x, y) => {
        const plain = withLineFeeds(file);
        const [start, end] = [x, y].map((at) => at % (plain.length + 1)).sort((a, b) => a - b);
        expect(withLineFeeds(splice(file, { start, end, text }))).toBe(
          plain.slice(0, start) + text + plain.slice(end),
        );
        expect(splice(file, { start, end, text: plain.slice(start, end) })).toBe(file);
      },
    ),
    seeded,
  );
});
