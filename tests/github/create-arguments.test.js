import { expect, test } from 'vitest';
import { parseCreateArguments } from '../../src/github/create-arguments.ts';

const parse = (line) => parseCreateArguments(line.split(' '));

test.each([
  ['pr create -t A --title B', { title: 'B' }, []],
  ['pr new -fdtT', { title: 'T' }, ['fill', 'draft']],
  ['pr create -b=B --base=a=b', { body: 'B', base: 'a=b' }, []],
  ['pr create -t --web', { title: '--web' }, []],
  ['pr create -dF -', { 'body-file': '-' }, ['draft']],
  ['pr create --fill --fill=false -w=0', {}, []],
  ['-R a/b pr create', { repo: 'a/b' }, []],
  ['pr --repo a/b create -l --fill', { repo: 'a/b', label: '--fill' }, []],
  ['pr create --from-a-newer-gh -H me:x', { head: 'me:x' }, ['from-a-newer-gh']],
  ['pr create -- --security', {}, []],
  ['pr create --title --security', { title: '--security' }, []],
])('reads and keeps "%s"', (line, values, switches) => {
  const parsed = parse(line);
  expect(Object.fromEntries(parsed.values)).toEqual(values);
  expect([...parsed.switches]).toEqual(switches);
  expect(parsed.args).toEqual(line.split(' '));
});

test('takes --security for itself', () => {
  const parsed = parse('pr create -f --security -b --security');
  expect(parsed.args).toEqual(['pr', 'create', '-f', '-b', '--security']);
  expect(parsed.switches).toContain('security');
});

test.each(['pr view create', 'issue create', 'pr', '-R pr create', 'help pr create'])(
  'leaves "%s" alone',
  (line) => {
    expect(parse(line)).toBeNull();
  },
);
