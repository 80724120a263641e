import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAnswer } from '../../src/review/answers/parse.js';
import { EXPIRY } from '../helpers/project.js';

const ANSWER = JSON.stringify({ findings: [EXPIRY] });

test.each([
  ['bare', ANSWER],
  ['fenced', `Here it is:\n\`\`\`json\n${JSON.stringify(JSON.parse(ANSWER), null, 2)}\n\`\`\`\nDone {ok}.`],
  ['after a banner', `Tool v1 {"session": 1}\nwarning: {"unclosed\n${ANSWER}`],
  ['in a result string', JSON.stringify({ type: 'result', result: `\`\`\`json\n${ANSWER}\n\`\`\`` })],
  ['as structured output', JSON.stringify([{ type: 'init' }, { structured_output: JSON.parse(ANSWER) }])],
  ['in JSON lines', `{"type":"start"}\n${JSON.stringify({ item: { text: ANSWER } })}\n{"type":"end"}`],
  ['as a bare list', JSON.stringify([EXPIRY])],
  ['before a remark that shows an empty one', `${ANSWER}\nOtherwise I would say {"findings":[]}`],
  ['in other spellings', JSON.stringify({ findings: [{ ...EXPIRY, severity: 'HIGH', line: '3-4' }] })],
])('an answer is read %s', (_, text) => {
  expect(parseAnswer('review', text)).toMatchObject({ findings: [EXPIRY], rejected: [] });
});

test('a bad item is reported and the rest kept', () => {
  const answer = parseAnswer(
    'review',
    JSON.stringify({ findings: [7, EXPIRY, { claim: 'Vague', severity: 'huge' }, { severity: 'low' }] }),
  );
  expect(answer.findings).toMatchObject([EXPIRY]);
  expect(answer.rejected).toEqual([
    expect.stringMatching(/1.*not an object/),
    expect.stringMatching(/3.*severity/),
    expect.stringMatching(/4.*claim/),
  ]);
});

test.each([
  ['nothing', ' \n'],
  ['prose', 'Looks good to me!'],
  ['another object', '{"ok":true}'],
  ['only bad items', '{"findings":[{"text":"bug"}]}'],
  ['an answer that broke off', ANSWER.slice(0, -10)],
  ['an answer that broke off after an empty one', `{"findings":[]}\n${ANSWER.slice(0, -10)}`],
  ["a CLI's error", JSON.stringify({ is_error: true, result: '{"findings":[]}' })],
])('%s is no answer', (_, text) => {
  expect(parseAnswer('review', text)).toBeTypeOf('string');
});

test('an echoed prompt is no answer, even if the diff holds one', () => {
  const prompt = 'Review this:\n1 +{"findings":[]}\n';
  expect(parseAnswer('review', prompt, prompt)).toBeTypeOf('string');
  expect(parseAnswer('review', prompt + ANSWER, prompt).findings).toHaveLength(1);
});

test('the parser never throws', () => {
  const key = fc.constantFrom(
    'findings',
    'verdicts',
    'responses',
    'edits',
    'resolved',
    'claim',
    'severity',
    'finding',
    'line',
    'file',
    'evidence',
  );
  const item = fc.dictionary(key, fc.jsonValue({ maxDepth: 1 }));
  const shaped = fc
    .dictionary(key, fc.oneof(fc.array(item), fc.jsonValue()))
    .map((value) => JSON.stringify(value));
  const text = fc
    .array(fc.oneof(fc.string({ unit: 'binary' }), shaped, fc.constantFrom('{"', '```', '\\', '}', ANSWER)))
    .map((parts) => parts.join(''));
  const role = fc.constantFrom('review', 'critique', 'defend', 'fix');
  fc.assert(
    fc.property(role, text, (asked, output) => {
      const answer = parseAnswer(asked, output);
      return typeof answer === 'string' || answer.findings.every(({ claim }) => claim.length > 0);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(parseAnswer('review', '{"a'.repeat(200_000))).toBeTypeOf('string');
});
