import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { renderSarif } from '../../src/report/sarif.ts';
import { clean, filledWith, finding, notReviewed, partial, report } from './samples.js';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
// One pattern in the published schema is not valid as a Unicode regular expression.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function run(sample) {
  const log = JSON.parse(renderSarif(sample));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const resultOf = (fields) => run(report({ findings: [finding(fields)] })).results[0];

test('has one result for each finding that counts', () => {
  expect(run(report()).results).toMatchObject([
    {
      ruleId: 'review',
      level: 'error',
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'src/auth/token.ts' }, region: { startLine: 42 } } },
      ],
    },
    { level: 'warning', message: { text: expect.stringMatching(/evicts old entries[^]*off by default/) } },
  ]);
  expect(resultOf({ reviewers: ['builtin'] }).ruleId).toBe('builtin');
});

test('fingerprints follow the id, not the line or the wording', () => {
  const { partialFingerprints } = resultOf({});
  expect(resultOf({ line: 99, claim: 'Other words' }).partialFingerprints).toEqual(partialFingerprints);
  expect(resultOf({ id: 'ffffff' }).partialFingerprints).not.toEqual(partialFingerprints);
});

test('an empty log tells a clean review from an incomplete one', () => {
  expect(run(clean()).invocations).toEqual([{ executionSuccessful: true, toolExecutionNotifications: [] }]);
  expect(run(notReviewed).invocations[0].executionSuccessful).toBe(false);
  expect(run(partial).invocations[0].toolExecutionNotifications).toContainEqual({
    level: 'warning',
    message: { text: 'codex: logged out; run codex login' },
  });
});

test('any path, or none, gives a valid location', () => {
  const uriOf = (fields) => resultOf(fields).locations[0].physicalLocation.artifactLocation.uri;
  expect(uriOf({ file: 'c:a b/#é%.js', line: 0 })).toBe('c%3Aa%20b/%23%C3%A9%25.js');
  expect(uriOf({ file: null, line: null })).toBe('message-or-pr-text');
  expect(run(filledWith('\ud800\n\x1b').report).results).toHaveLength(3);
});

test('a claim cannot become a link', () => {
  expect(resultOf({ claim: '[see](https://a.test)' }).message.text).toContain('\\[see\\](https://a.test)');
});
