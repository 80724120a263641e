import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { groupFindings, sameIssue } from '../../../src/review/grouping/group.ts';
import { SAME_LINE_BUGS } from './same-line-bugs.js';

const raised = (reviewer, claim, fields) => ({
  reviewer,
  claim,
  file: 'a.js',
  line: 10,
  evidence: '',
  ...fields,
});
const sizes = (...findings) =>
  groupFindings(findings)
    .map((group) => group.length)
    .sort();

describe.each(Object.entries(SAME_LINE_BUGS))('bugs in %s', (evidence, bugs) => {
  const findings = bugs.flatMap((claims, bug) =>
    claims.map((claim, seat) => raised(`seat${seat}`, claim, { evidence, bug })),
  );

  test('groupFindings makes one group for each', () => {
    const groups = groupFindings(findings).map((group) => group.map(({ claim }) => claim));
    expect(groups.sort()).toEqual(bugs.toSorted());
  });

  test('sameIssue matches the rewordings of each and no others', () => {
    for (const a of findings) {
      expect(findings.filter((b) => sameIssue(a, b)).map(({ claim }) => claim)).toEqual(bugs[a.bug]);
    }
  });
});

describe('groupFindings', () => {
  test('merges by words alone when there is no file, line or evidence', () => {
    const bare = (reviewer, claim) => ({ reviewer, claim, file: null, line: null });
    expect(
      sizes(
        bare('a', 'retryCount is never reset after a successful upload'),
        bare('b', 'After an upload succeeds, retry_count keeps its old value rather than being reset'),
        bare('c', 'The upload URL is logged with its signature'),
      ),
    ).toEqual([1, 2]);
  });

  test('merges one bug that two reviewers quote on different lines', () => {
    expect(
      sizes(
        raised('a', 'SQL injection: name is concatenated into the query', { evidence: 'sql = base + name' }),
        raised('b', 'The query runs with name unescaped, which allows SQL injection', {
          line: 11,
          evidence: 'db.run(sql)',
        }),
      ),
    ).toEqual([2]);
  });

  test('keeps one title in two files apart, even with a finding without a file between them', () => {
    const claim = 'Missing null check';
    expect(
      sizes(
        raised('a', claim),
        raised('b', claim, { file: 'b.js' }),
        raised('c', claim, { file: null, line: null }),
      ),
    ).toEqual([1, 2]);
  });

  test('keeps one sentence about two variables apart, on one line or two', () => {
    const both = { evidence: 'link(user.id, order.id)' };
    expect(sizes(raised('a', 'user may be null', both), raised('b', 'order may be null', both))).toEqual([
      1, 1,
    ]);
    expect(
      sizes(
        raised('a', 'Missing null check on user', { evidence: 'send(user.id)' }),
        raised('b', 'Missing null check on order', { line: 11, evidence: 'save(order.id)' }),
      ),
    ).toEqual([1, 1]);
  });

  test('merges a reviewer that repeats itself, but not its two sightings of one mistake', () => {
    const claim = 'The error is ignored';
    expect(sizes(raised('a', claim), raised('a', claim), raised('a', 'the error is ignored.'))).toEqual([3]);
    expect(sizes(raised('a', claim), raised('a', claim, { line: 50 }))).toEqual([1, 1]);
  });

  test('pairs each sighting with the one at its own line', () => {
    const findings = ['a', 'b'].flatMap((name) =>
      [10, 50].map((line) => raised(name, 'The error is ignored', { line, evidence: 'file.Close()' })),
    );
    expect(groupFindings(findings).map((group) => group.map(({ line }) => line))).toEqual([
      [10, 10],
      [50, 50],
    ]);
  });

  test('compares claims in languages without spaces', () => {
    expect(
      sizes(
        raised('a', '用户输入未经转义导致注入漏洞'),
        raised('b', '存在注入漏洞，因为用户输入未经转义'),
        raised('c', '循环边界错误'),
      ),
    ).toEqual([1, 2]);
  });

  test('sorts thousands of look-alike findings into the right groups', () => {
    const findings = Array.from({ length: 3000 }, (_, index) => {
      const bug = Math.floor(index / 3);
      return raised(`seat${index % 3}`, 'The result is not checked', {
        line: bug + 1,
        evidence: `save(row${bug});`,
      });
    });
    const groups = groupFindings(findings);
    expect(groups).toHaveLength(1000);
    expect(groups.every((group) => group.every(({ line }) => line === group[0].line))).toBe(true);
  });
});

describe('sameIssue', () => {
  const stored = { file: 'a.js', claim: 'The error is ignored', evidence: 'rows, _ := db.Query(text)' };

  test('sees through spacing, diff markers, line numbers and a longer quote', () => {
    expect(sameIssue(stored, { ...stored, evidence: '41 │  open()\n42 │+ rows,_ := db.Query(text)' })).toBe(
      true,
    );
  });

  test('does not match the same words in another file or about other code', () => {
    expect(sameIssue(stored, { ...stored, file: 'b.js' })).toBe(false);
    expect(sameIssue(stored, { ...stored, evidence: 'body, _ := read(file)' })).toBe(false);
  });

  test('does not match two quotes by a commonplace line that they share', () => {
    const quoting = (call) => ({ ...stored, evidence: `${call}\nreturn null;` });
    expect(sameIssue(quoting('removeAccount(user);'), quoting('sendInvoice(order);'))).toBe(false);
  });
});

describe('properties', () => {
  const options = { seed: 1, numRuns: 200 };
  const claims = Object.values(SAME_LINE_BUGS).slice(0, 2).flat(2);
  const finding = fc
    .record({
      reviewer: fc.constantFrom('a', 'b', 'c'),
      file: fc.constantFrom('a.js', 'b.js', null),
      line: fc.constantFrom(1, 2, 40, null),
      claim: fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...claims) }, fc.string({ unit: 'binary' })),
      evidence: fc.constantFrom('', undefined, ...Object.keys(SAME_LINE_BUGS).slice(0, 2)),
    })
    .map(Object.freeze);
  const panel = fc.array(finding, { maxLength: 40, size: 'max' }).map(Object.freeze);

  test('every finding comes back once, as the same object, and no group spans two files', () => {
    fc.assert(
      fc.property(panel, (findings) => {
        const groups = groupFindings(findings);
        expect(groups.flat()).toHaveLength(findings.length);
        expect(findings.every((one) => groups.flat().includes(one))).toBe(true);
        for (const group of groups)
          expect(new Set(group.map(({ file }) => file).filter(Boolean)).size).toBeLessThan(2);
      }),
      options,
    );
  });

  test('the order of the input makes no difference', () => {
    const shuffled = panel.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray([...all], { minLength: all.length })),
    );
    const content = (findings) =>
      groupFindings(findings).map((group) => group.map((one) => ({ ...one, evidence: one.evidence ?? '' })));
    fc.assert(
      fc.property(shuffled, ([a, b]) => void expect(content(a)).toEqual(content(b))),
      options,
    );
  });

  test('sameIssue is reflexive and symmetric', () => {
    fc.assert(
      fc.property(finding, finding, (a, b) => sameIssue(a, a) && sameIssue(a, b) === sameIssue(b, a)),
      options,
    );
  });
});
