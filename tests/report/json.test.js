import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { reportSchema, SCHEMA_PATH } from '../../scripts/schema.js';
import { renderReport } from '../../src/report/render.ts';
import { filledWith, notReviewed, PLAIN, report } from './samples.js';

const published = JSON.parse(readFileSync(SCHEMA_PATH, 'utf8'));
const validate = new Ajv({ allowUnionTypes: true }).compile(published);

test('JSON keeps every character, and prints no control', async () => {
  const sample = filledWith('\x1b\x7f\x9b\u202e\u2028\r\n\\\u2066').report;
  const json = await renderReport('json', sample, null, PLAIN);
  expect(json).not.toMatch(/[^\n -~]/);
  expect(JSON.parse(json)).toEqual(sample);
});

test('the published schema is up to date (if not, run `node scripts/schema.js`)', () => {
  expect(published).toEqual(reportSchema());
});

test('the schema accepts reports and rejects damaged ones', () => {
  expect([report(), notReviewed].map((sample) => validate(sample))).toEqual([true, true]);
  expect(validate(report({ outcome: 'fine' }))).toBe(false);
  expect(validate(report({ findings: [{ id: 'a1b2c3' }] }))).toBe(false);
});
