import fc from 'fast-check';
import { expect, test } from 'vitest';
import { publicationsIn } from '../../../src/gate/agent/publications.ts';
import { invocationsOf } from '../../../src/gate/agent/shell.ts';
import { CURRENT_BRANCH, UNKNOWN } from '../../../src/gate/agent/shell-words.ts';
import { shellQuote } from '../../../src/support/text.ts';

const onDisk = (path) => (path === '/repo/body.md' ? 'From disk\n' : UNKNOWN);
const find = (line) => publicationsIn(invocationsOf(line, '/repo', onDisk));

test.each([
  'git commit -m "then gh pr create and git push"',
  'echo gh pr create; grep "git push" notes',
  "cat <<'EOF'\ngh pr create\n$(git push)\nEOF",
  'true # git push',
  'publish() { git push; }',
  'git stash push',
  'git push --dry-run; git push -n; git push origin -d old; git push --no-verify',
  'gh pr create --help; gh pr create --dry-run; gh pr view create',
  'command -v git push',
])('finds nothing in %j', (line) => {
  expect(find(line)).toEqual([]);
});

test.each([
  ['git push', '/repo'],
  ['cd wt && gh pr create', '/repo/wt'],
  ['cd "a b"; cd ../c || exit; git push 2>&1 | tail -5', '/repo/c'],
  ['(cd wt && make); git push', '/repo'],
  ['(cd wt && git push)', '/repo/wt'],
  ['cd wt | true; git push', '/repo'],
  ['git -C wt -c color.ui=false --no-pager -C sub push', '/repo/wt/sub'],
  ['A=1 env -u B -C wt C=2 timeout -k 1 60 /usr/bin/gh pr new', '/repo/wt'],
  ["bash -lc 'cd /other && git push'", '/other'],
  ['eval "git push"', '/repo'],
  ['D=/other; cd "$D" && git push', '/other'],
  ['url=$(gh pr create --fill) && echo "$url"', '/repo'],
  ['echo "$(git push)"', '/repo'],
  ['if npm test; then git push; fi', '/repo'],
  ['{ cd wt; git push; } > log', '/repo/wt'],
  ['for n in 1 2; do git push && break; done', '/repo'],
  ['cd $SOMEWHERE && git push', UNKNOWN],
  ['cd - && git push', UNKNOWN],
  ['if test -d wt; then cd wt; fi; git push', UNKNOWN],
  ['GIT_DIR=x git push', UNKNOWN],
  ['git -c push.default=matching push', UNKNOWN],
])('finds where %j runs', (line, cwd) => {
  expect(find(line).map((each) => each.cwd)).toEqual([cwd]);
});

test.each([
  ['git add -A && git commit -m x && gh pr create -B dev', 'git commit'],
  ['git switch other; git push', 'git switch'],
  ['(git -C . rebase main); git push -f', 'git rebase'],
  ['git tag v1 && git push --tags', 'git tag'],
  ['npm version patch && git push', 'npm version'],
  ['git status && git branch --show-current && git remote -v && npm test && git push', null],
  ['git push && git commit -m later', null],
])('tells what changes the state first in %j', (line, after) => {
  expect(find(line).at(-1).after).toBe(after);
});

test.each([
  [`--body "$(cat <<'EOF'\n## It's "$x" (y)\n\n\`z\`\nEOF\n)"`, '## It\'s "$x" (y)\n\n`z`'],
  ['--body "$(cat <<EOF\na \\$b \\`c\\`\nEOF\n)"', 'a $b `c`'],
  ['--body "$(cat <<-EOF\n\tin $PWD \\$b\n\tEOF\n)"', 'in /repo $b'],
  ["--body $'a\\nb'", 'a\nb'],
  ['--body a\\ "b\\"c"\'d\'', 'a b"cd'],
  ['--body "$(cat body.md)"', 'From disk'],
  ['--body "$(< body.md)"', 'From disk'],
  ['--body "$(git branch --show-current)"', CURRENT_BRANCH],
  ['--body "key $API_KEY"', `key ${UNKNOWN}`],
  ['--body "$(./describe)"', UNKNOWN],
])('works out the body of %j', (args, body) => {
  expect(find(`gh pr create ${args}`)[0].create.values.get('body')).toBe(body);
});

test.each([
  ['', 'From disk\n'],
  ["cat > body.md <<'EOF'\nNew\nEOF\n", 'New\n'],
  ['echo More >> body.md;', 'From disk\nMore\n'],
  ['./describe > body.md &&', UNKNOWN],
  ['{ date; } > body.md;', UNKNOWN],
  ['sed -i s/a/b/ body.md;', UNKNOWN],
])('reads a body file as it will be after %j', (before, text) => {
  expect(find(`${before} gh pr create -F body.md; rm body.md`)[0].read('body.md')).toBe(text);
});

test('follows text into standard input and through variables', () => {
  expect(find("gh pr create -F - <<'EOF'\nHello\nEOF")[0].input).toBe('Hello\n');
  expect(find('cat body.md | gh pr create -F -')[0].input).toBe('From disk\n');
  expect(find('export B="a b"; printf %s "${B}" | gh pr create -F -')[0].input).toBe('a b');
});

test('any quoted text arrives whole, and starts nothing', () => {
  const piece = fc.constantFrom(
    'git push',
    '$(',
    ')',
    '`',
    '"',
    "'",
    '\\',
    '\n',
    ' ',
    ';',
    '#',
    '<<E',
    '~',
    'é',
    '*',
  );
  const check = (pieces) => {
    const found = find(`gh pr create --body ${shellQuote(pieces.join(''))}`);
    expect(found.map((each) => each.create.values.get('body'))).toEqual([pieces.join('')]);
  };
  fc.assert(fc.property(fc.array(piece), check), { seed: 1, numRuns: 300 });
});
