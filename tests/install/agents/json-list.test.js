import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { addToList, listAt, removeAt } from '../../../src/install/agents/json-list.ts';

const PATH = ['hooks', 'Before'];
const ITEM = { command: 'ours', list: [1] };

function roundTrip(text) {
  const added = addToList(text, PATH, ITEM);
  const items = listAt(added, PATH);
  expect(items).toEqual([...listAt(text, PATH), ITEM]);
  expect(removeAt(added, [...PATH, items.length - 1])).toBe(text);
  return added;
}

test.each([
  '{}\n',
  '{"a":1}',
  '\uFEFF{\r\n\t"a": 1\r\n}\r\n',
  '// top\n{\n  "a": 1 // why\n}\n',
  '{\n  // nothing yet\n}\n',
  '{ "a": 1, /* trailing comma */ }',
  '{"hooks":{"After":[1]}}',
  '{"hooks":{"Before":[{"a":"http://x"}]},"z":2}',
  '{\n  "hooks": {\n    "Before": [\n      1 // mine\n      // more to come\n    ]\n  }\n}',
])('adding and removing gives back every byte of %j', (text) => {
  roundTrip(text);
});

test('plain JSON stays plain JSON, in its own indentation', () => {
  const settings = fc.dictionary(fc.constantFrom('a', 'b', '//'), fc.jsonValue({ maxDepth: 2 }), {
    minKeys: 1,
  });
  const check = (value, indent) => {
    const added = roundTrip(JSON.stringify(value, null, indent));
    expect(added).toBe(JSON.stringify({ ...value, hooks: { Before: [ITEM] } }, null, indent));
  };
  fc.assert(fc.property(settings, fc.constantFrom(2, 4, '\t'), check), { seed: 1, numRuns: 200 });
});

test('removing an item keeps the comments and items that were put around it later', () => {
  const text = removeAt('{"l": [ // first\n "ours", "theirs" /* last */ ]}', ['l', 0]);
  expect(parse(text)).toEqual({ l: ['theirs'] });
  expect(text).toMatch(/first\n.*last/);
});

test.each([
  ['{\n"a": }', 'line 2'],
  ['[]', 'not a valid JSON object'],
  ['{"hooks": []}', '"hooks" is not an object'],
  ['{"hooks": {"Before": {}}}', '"Before" is not a list'],
])('refuses %j', (text, message) => {
  expect(() => addToList(text, PATH, ITEM)).toThrow(message);
});
