import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderDebate, renderFinding, renderHeadline, renderText } from '../../src/report/text.ts';
import {
  clean,
  disputed,
  filledWith,
  finding,
  notReviewed,
  partial,
  PLAIN,
  report,
  setAside,
  turn,
} from './samples.js';

test('findings read like compiler diagnostics', () => {
  expect(renderText(report(), { ...PLAIN, ending: 'the push goes on' })).toMatchInlineSnapshot(`
    "adversarial-review  3 commits, 2 files → origin/login   codex ✓ 41s  gemini ✓ 58s  claude skipped (self)

    high  src/auth/token.ts:42  An expired token is accepted when exp is 0  a1b2c3
          raised by codex and gemini
       41 │   const { exp } = decode(token);
       42 │+  if (exp && exp < now()) return null;
          Check \`exp !== undefined\` instead of its truthiness.

    medium  src/auth/token.ts:43  The token cache grows without bound  d4e5f6
          raised by gemini · disputed · still open
       42 │+  if (exp && exp < now()) return null;
       43 │+  cache.set(token, decode(token));
          codex objects with code: The cache evicts old entries. (src/cache.ts)
          │ new Lru({ max })
          gemini defends: The limit is off by default. (src/cache.ts)
          │ max = Infinity

    left out (generated): yarn.lock

    2 findings (1 new, 1 still open) · 1 of 1 file read, 1 left out · advisory verdict: hold · the push goes on
    1 withdrawn in debate · 1 dismissed · 1 ungrounded (quote not found) · 12,400 tokens (2,000 cached), $0.04
    adversarial-review show a1b2c3 · adversarial-review dismiss a1b2c3 · adversarial-review show --verbose"
  `);
});

test('a clean review is one line with who read how much', () => {
  expect(renderText(clean(), { ...PLAIN, width: 80 })).toMatchInlineSnapshot(
    `"adversarial-review  clean · 1 of 1 file read, 1 left out · 3 commits, 2 files → origin/login · codex ✓ 41s  gemini ✓ 58s  claude skipped (self) · 12,400 tokens (2,000 cached), $0.04"`,
  );
});

test('a clean review still tells what was fixed and noted', () => {
  const text = renderText(clean({ fixed: [finding()], notes: ['The budget ran out.'] }), PLAIN);
  expect(text.split('\n').slice(1)).toEqual([
    'fixed src/auth/token.ts:42  An expired token is accepted when exp is 0',
    'note  The budget ran out.',
  ]);
});

test.each([
  [notReviewed, 'Not reviewed'],
  [partial, 'Partial review'],
])('an incomplete review says so, with reasons, and never looks clean (%#)', (sample, words) => {
  const text = renderText(sample, PLAIN);
  expect(text).toContain(words);
  expect(text).toContain('codex: logged out; run codex login');
  expect(text).toContain('unread (no reviewer answered): src/auth/token.ts');
  expect(text).not.toMatch(/clean|no findings|0 findings/i);
});

test('verbose unfolds what was set aside, and says why', () => {
  const text = renderText(report({ findings: setAside }), { ...PLAIN, verbose: true });
  expect(text).toMatch(/Withdrawn claim.*\n.*withdrawn in debate/);
  expect(text).toMatch(/Dismissed claim.*\n.*dismissed/);
  expect(text).toMatch(/Invented claim.*\n.*quote not found/);
});

test('marks agreement within one family, and code outside the change', () => {
  expect(renderFinding(finding({ oneFamily: true, inChange: false }), PLAIN)).toContain(
    'one model family · outside this change',
  );
});

test('a finding that was just printed gets one line', () => {
  const text = renderText(report({ findings: [finding()] }), { ...PLAIN, brief: ['a1b2c3'] });
  expect(text).toContain(renderHeadline(finding(), PLAIN));
  expect(text).not.toContain('│');
});

test('long lists are cut short, but every finding is named', () => {
  const skipped = Array.from({ length: 500 }, (_, index) => ({
    file: `f${index}`,
    reason: 'binary',
    unread: false,
  }));
  const findings = Array.from({ length: 30 }, (_, index) => finding({ id: `id${index}` }));
  const text = renderText(report({ findings, coverage: { reviewed: [], skipped } }), PLAIN);
  expect(text).toContain('left out (binary): f0, f1, f2, f3, f4 and 495 more');
  expect(text.match(/raised by/g)).toHaveLength(20);
  expect(text.match(/^high/gm)).toHaveLength(30);
});

test('the debate has every statement and turn, and exposes an invented quote', () => {
  const debate = [
    ...disputed.debate,
    turn('codex', 'DISAGREE_EVIDENCE', 'Still no.', { round: 2, evidence: 'made up' }),
  ];
  expect(renderDebate({ ...disputed, debate }, PLAIN)).toMatchInlineSnapshot(`
    "medium  src/auth/token.ts:43  The token cache grows without bound  d4e5f6
          raised by gemini · disputed · still open
       42 │+  if (exp && exp < now()) return null;
       43 │+  cache.set(token, decode(token));

    Raised
          gemini (medium): The token cache grows without bound
          │ cache.set(token, decode(token));

    Round 1
          codex objects with code: The cache evicts old entries. (src/cache.ts)
          │ new Lru({ max })
          gemini defends: The limit is off by default. (src/cache.ts)
          │ max = Infinity

    Round 2
          codex has a concern (quote not found): Still no.
          │ made up"
  `);
});

test('colour changes nothing else', () => {
  const coloured = renderText(report(), { color: true, width: 60 });
  expect(coloured).toContain('\x1b[31m');
  expect(stripVTControlCharacters(coloured)).toBe(renderText(report(), { color: false, width: 60 }));
});

test('outside text cannot control the terminal, overrun it or start a line', () => {
  const piece = fc.constantFrom(
    '\x1b[2J',
    '\x9b',
    '\x07',
    '\r',
    '\n',
    '\u202e',
    '\u2028',
    '\t',
    ' ',
    ' '.repeat(70),
    'FORGED',
    'FORGED'.repeat(20),
    '界'.repeat(30),
  );
  const texts = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, fc.integer({ min: 40, max: 120 }), fc.boolean(), (text, width, verbose) => {
      const sample = filledWith(text).report;
      const options = { color: false, width, verbose };
      const output = [
        renderText(sample, options),
        renderDebate(sample.findings[0], options),
        renderHeadline(sample.findings[0], options),
      ].join('\n');
      expect(output).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}\u2028]/u);
      for (const line of output.split('\n').filter((row) => /FORGED|界/.test(row))) {
        expect(line).toMatch(/^( {2}|adversarial-review {2}|high {2}|fixed|note|unread|left out)/);
        expect(line.replaceAll('界', '..').length).toBeLessThanOrEqual(width);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
