// The HTML report in a real browser.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { renderHtml } from '../../src/report/html.ts';
import { change, clean, filledWith, notReviewed, report } from '../report/samples.js';

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CONTRACT_CHROMIUM });
}, 120_000);
afterAll(() => browser?.close());

/** `incidents` collects every request for something else, and every error, refusal and dialog. */
async function open(html = renderHtml(report(), change()), options = {}) {
  const file = join(mkdtempSync(join(tmpdir(), 'page-')), 'report.html');
  writeFileSync(file, html);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  onTestFinished(() => page.close());
  const incidents = [];
  page.on('request', (request) => request.url() === url || incidents.push(request.url()));
  for (const event of ['console', 'pageerror', 'dialog'])
    page.on(event, (detail) => incidents.push(String(detail)));
  await page.goto(url);
  const shown = () => page.locator('.finding:visible h3 a').allTextContents();
  return { page, url, incidents, shown, box: (value) => page.locator(`input[value="${value}"]`) };
}

test('a finding stands beside its highlighted diff, and the page loads nothing else', async () => {
  const { page, incidents } = await open();
  const card = page.locator('#finding-a1b2c3');
  const [words, code] = await Promise.all(
    ['.words', '.evidence'].map((part) => card.locator(part).boundingBox()),
  );
  expect(code.y).toBe(words.y);
  expect(code.x).toBeGreaterThan(words.x);
  expect(await card.locator('.quoted.added .hljs-keyword').allTextContents()).toEqual(['if', 'return']);
  expect(await page.locator('#finding-d4e5f6 .thread li:visible').count()).toBe(3);
  expect(incidents).toEqual([]);
});

test('filters by severity, status and reviewer', async () => {
  const { shown, box } = await open();
  expect(await shown()).toEqual(['a1b2c3', 'd4e5f6']);
  await box('withdrawn').check();
  expect(await shown()).toEqual(['a1b2c3', 'd4e5f6', '111aaa']);
  await box('gemini').uncheck();
  expect(await shown()).toEqual(['a1b2c3', '111aaa']);
  await box('high').uncheck();
  expect(await shown()).toEqual(['111aaa']);
});

test('works by keyboard alone', async () => {
  const { page, shown } = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Space');
  expect(await shown()).toEqual(['d4e5f6']);
  await press('Space', 'j', 'j', 'k');
  expect(await page.locator(':focus').getAttribute('id')).toBe('finding-a1b2c3');
  await press('Tab', 'Tab', 'Enter');
  expect(await page.locator('#finding-a1b2c3 .thread li:visible').count()).toBe(2);
});

test('a link from the diff reveals a finding that the filters hide', async () => {
  const { page, shown, box } = await open();
  await box('medium').uncheck();
  await page.locator('.file summary').first().click();
  await page.locator('.file a', { hasText: 'd4e5f6' }).click();
  expect(await shown()).toContain('d4e5f6');
});

test('shows everything without JavaScript', async () => {
  const { shown } = await open(undefined, { javaScriptEnabled: false });
  expect(await shown()).toHaveLength(5);
});

test('follows the system theme, unless the reader picks one', async () => {
  const { page } = await open(undefined, { colorScheme: 'dark' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  expect(await background()).toBe('rgb(16, 19, 24)');
  await page.selectOption('#theme', 'light');
  expect(await background()).toBe('rgb(246, 247, 249)');
});

test.each(['light', 'dark'])('axe finds no fault in the %s theme', async (colorScheme) => {
  for (const sample of [report(), clean(), notReviewed]) {
    const { page, incidents } = await open(renderHtml(sample, change()), { colorScheme });
    expect(incidents).toEqual([]);
    await page.evaluate('document.querySelectorAll("details").forEach((details) => (details.open = true))');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
});

test('hostile text stays text, and fits a phone', async () => {
  const text = `"'></title></script><script>alert(1)</script><img src=x onerror=alert(2)>{{script}}${'w'.repeat(200)}`;
  const sample = filledWith(text);
  const { page, incidents } = await open(renderHtml(sample.report, sample.change), {
    viewport: { width: 380, height: 700 },
  });
  expect(await page.locator('.claim').first().textContent()).toBe(text);
  expect(await page.locator('script, img, [onerror]').count()).toBe(1);
  expect(await page.locator('.finding:visible').count()).toBe(3);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(380);
  expect(incidents).toEqual([]);
});
