import { expect, test } from 'vitest';
import { scoreCase } from '../../eval/score.js';

const race = { file: 'a.go', lines: [10], words: ['Race'] };
const key = { file: 'a.go', lines: [11], words: ['currency'] };
const finding = (more) => ({
  file: 'a.go',
  line: 10,
  claim: 'A data race',
  statements: [],
  grounded: true,
  dismissed: false,
  status: 'solo',
  ...more,
});

function counts(defects, ...findings) {
  const { found, missed, extra } = scoreCase(defects, { findings });
  return [found, missed.length, extra.length];
}

test.each([
  ['the place and a word', {}, [1, 0, 0]],
  ['three lines off', { line: 13 }, [1, 0, 0]],
  ['a disputed finding', { status: 'disputed' }, [1, 0, 0]],
  ["another reviewer's wording", { claim: 'Unsafe', statements: [{ claim: 'It races' }] }, [1, 0, 0]],
  ['four lines off', { line: 14 }, [0, 1, 1]],
  ['another file', { file: 'b.go' }, [0, 1, 1]],
  ['another complaint about that line', { claim: 'Badly named' }, [0, 1, 1]],
  ['a withdrawn finding', { status: 'withdrawn' }, [0, 1, 0]],
  ['an ungrounded finding', { grounded: false }, [0, 1, 0]],
])('found, missed and extra for %s', (_, more, expected) => {
  expect(counts([race], finding(more))).toEqual(expected);
});

test('a finding and a defect each count once', () => {
  const both = finding({ claim: 'A race on the currency' });
  expect(counts([race], finding(), finding())).toEqual([1, 0, 1]);
  expect(counts([race, key], both)).toEqual([1, 1, 0]);
  expect(counts([race, key], both, finding())).toEqual([2, 0, 0]);
});
