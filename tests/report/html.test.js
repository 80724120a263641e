// What needs no browser. tests/contract/report-page.test.js has the rest.
import { expect, test } from 'vitest';
import { renderHtml } from '../../src/report/html.ts';
import { change, changedFile, filledWith, finding, notReviewed, report } from './samples.js';

test('outside text adds no element or attribute, and no hidden control', () => {
  const sample = filledWith(`"' onfocus="x"><img src=x></script>{{style}}\u202e`);
  const html = renderHtml(sample.report, sample.change);
  expect(html).not.toMatch(/<img|onfocus="|\u202e/);
  expect(html.match(/<\/script>|<style>/g)).toEqual(['<style>', '</script>']);
});

test('a comment that spans lines is coloured on each, even where the excerpt starts inside it', () => {
  const html = renderHtml(report({ findings: [finding()] }), change());
  expect(html.match(/<span class="hljs-comment"> {3}or null if it has expired/g)).toHaveLength(2);
});

test.each(['notes.unknown', 'constructor', 'a.__proto__'])('shows %s without colours', (path) => {
  const html = renderHtml(report({ findings: [] }), change([changedFile({ path })]));
  expect(html).toContain('<code>  return cache.get(token);</code>');
});

test('shows the excerpt when the change is not at hand', () => {
  expect(renderHtml(report(), null)).toMatch(/row added quoted"><span class="number">42</);
});

test('says when a file is too long for the page', () => {
  const hunks = [{ oldStart: 0, newStart: 1, lines: Array(30_000).fill('+x') }];
  expect(renderHtml(report(), change([changedFile({ hunks })]))).toContain('30,000 lines: too long');
});

test('an unreviewed change says so first', () => {
  expect(renderHtml(notReviewed, null)).toMatch(
    /<main><section class="result outcome-not-reviewed">\s*<h2>not reviewed/,
  );
});
