import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { clean, filledWith, finding, notReviewed, partial, report } from './samples.js';

const toHtml = (sample) =>
  micromark(renderMarkdown(sample), {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });

test('shows findings with their code and both sides of a dispute, and folds the rest', () => {
  expect(renderMarkdown(report())).toMatchInlineSnapshot(`
    "## adversarial-review

    **2 findings (1 new, 1 still open) · 1 of 1 file read, 1 left out · advisory verdict: hold**

    3 commits, 2 files → origin/login · 61s · 12,400 tokens (2,000 cached), $0.04

    - \`codex\` ✓ 41s
    - \`gemini\` ✓ 58s
    - \`claude\` skipped: self

    ### high · \`src/auth/token.ts:42\`

    An expired token is accepted when exp is 0

    \`\`\`diff
       const { exp } = decode(token);
    +  if (exp && exp < now()) return null;
    \`\`\`

    **Suggestion:** Check \`exp !== undefined\` instead of its truthiness.

    raised by codex and gemini · \`a1b2c3\`

    ### medium · \`src/auth/token.ts:43\`

    The token cache grows without bound

    \`\`\`diff
    +  if (exp && exp < now()) return null;
    +  cache.set(token, decode(token));
    \`\`\`

    codex objects with code: The cache evicts old entries.

    \`\`\`
    new Lru({ max })
    \`\`\`

    gemini defends: The limit is off by default.

    \`\`\`
    max = Infinity
    \`\`\`

    raised by gemini · disputed · still open · \`d4e5f6\`

    <details><summary>Set aside (3)</summary>

    - low \`src/auth/token.ts:42\` Withdrawn claim (raised by codex · withdrawn in debate)
    - high \`src/auth/token.ts:42\` Dismissed claim (raised by codex and gemini · dismissed)
    - high \`src/auth/token.ts:42\` Invented claim (raised by codex · ungrounded (quote not found))

    </details>

    <details><summary>Left out (1)</summary>

    - \`yarn.lock\`: generated

    </details>"
  `);
});

test('only a clean review says clean', () => {
  expect(renderMarkdown(clean())).toContain('**clean');
  for (const sample of [notReviewed, partial]) {
    expect(renderMarkdown(sample)).toMatch(/> \*\*(Not reviewed|Partial review)[^]*logged out[^]*### Unread/);
    expect(renderMarkdown(sample)).not.toContain('clean');
  }
});

test('escaping leaves the words as they were', () => {
  const claim = '1. a_b * c <T> & [x] in `f(y)` costs $5, says @ann';
  expect(toHtml(report({ findings: [finding({ claim })] }))).toContain(
    '<p>1. a_b * c &lt;T&gt; &amp; [x] in <code>f(y)</code> costs $5, says <code>@ann</code></p>',
  );
});

test('outside text never becomes a mention, reference, link, image, HTML or structure', () => {
  const piece = fc.constantFrom(
    ...[
      '@ann',
      '&#64;ann',
      '#12',
      'GH-12',
      ':shipit:',
      'deadbeef1',
      'https://a.test',
      'www.a.test',
      'a@b.test',
    ],
    ...['[a](b)', '![a](b)', '[a]: b', '[^1]', '<img src=x>', '</details>', '<!--', '$x$', '**', '_', '~~'],
    ...['`', '``', '```', '\\', ' ', '\n', '\n\n', '\r', '# ', '- ', '+ ', '1) ', '> ', '---', '|', 'a'],
  );
  const structure = (html) => html.replace(/<pre>[^]*?<\/pre>|<\/?code>/g, '').match(/<\/?\w+/g);
  const expected = structure(toHtml(filledWith('a').report));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pieces) => {
      fc.pre(pieces.join('').trim() !== '');
      const html = toHtml(filledWith(pieces.join('')).report);
      expect(structure(html)).toEqual(expected);
      expect(html.replace(/<code[^]*?<\/code>/g, '')).not.toMatch(/@|#\d|GH-\d|:shipit:|\bdeadbeef1\b/);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a huge report fits a GitHub comment and says what is missing', () => {
  const huge = filledWith('<word> '.repeat(2000)).report;
  const markdown = renderMarkdown({
    ...huge,
    findings: Array(100).fill(finding({ claim: 'word '.repeat(900) })),
    fixed: Array(100).fill(finding()),
  });
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/… and \d+ more/);
});
