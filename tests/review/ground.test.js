import { expect, test } from 'vitest';
import { corpusOf, locate } from '../../src/review/ground.js';

const WHOLE =
  'import db;\nlog(user);\n\n\n\n\n\n\n\nfunction save(user) {\n  log(user);\n  db.put(user.id,  user);\n  return -1;\n}\n';
const lines = [
  ' function save(user) {',
  '-  requireAdmin(user);',
  '+  log(user);',
  '+  db.put(user.id,  user);',
  '   return -1;',
  ' }',
];
const change = {
  files: [{ path: 'src/a.js', hunks: [{ oldStart: 10, newStart: 10, lines }] }],
  messages: ['Tidy up saving'],
  title: 'No behaviour changes',
  body: null,
};
const corpus = corpusOf(
  change,
  new Map([
    ['src/a.js', WHOLE],
    ['src/b.js', 'one\nsave(guest);\n'],
  ]),
);
const at = (evidence, file = 'src/a.js', line = 99) => {
  const place = locate(corpus, { file, line, evidence });
  return place && `${place.file}:${place.line}${place.inChange ? '' : ' outside'}`;
};

test.each([
  ['db.put(user.id, user);', 'src/a.js:12'],
  ['+  log(user);\n+  db.put(user.id,  user);', 'src/a.js:11'],
  ['11 +  log(user);\n12 +  db.put(user.id,  user);\n13   return -1;', 'src/a.js:11'],
  ['   12 │+  db.put(user.id,  user);', 'src/a.js:12'],
  ['12:  db.put(user.id,  user);', 'src/a.js:12'],
  ['```js\ndb.put(user.id,\n  user);\n```', 'src/a.js:12'],
  ['`return -1;`', 'src/a.js:13'],
  ['requireAdmin(user);', 'src/a.js:11'],
  ['-  requireAdmin(user);\n+  log(user);', 'src/a.js:11'],
  ['function save(user) {\n  ...\n  return -1;', 'src/a.js:10'],
  ['log(user);', 'src/a.js:11'],
  ['import db;', 'src/a.js:1 outside'],
  ['save(guest);', 'src/b.js:2 outside'],
  ['No behaviour changes', 'null:null'],
  ['db.delete(user.id);', null],
  ['log(user);\ndb.delete(user.id);', null],
  ['}', null],
  ['', null],
])('%j is at %s', (evidence, place) => {
  expect(at(evidence)).toBe(place);
});

test("the reviewer's line picks among equal lines only when it points at one", () => {
  expect(at('log(user);', 'src/a.js', 2)).toBe('src/a.js:2 outside');
  expect(at('log(user);', 'src/a.js', 6)).toBe('src/a.js:11');
});

test.each([
  'repo/src/a.js',
  './src/a.js',
  'b/src/a.js',
  'a.js',
  'src\\a.js',
  'src/a.js:12',
  'wrong.js',
  null,
])('the file is corrected from %s', (file) => {
  expect(at('db.put(user.id, user)', file)).toBe('src/a.js:12');
});
