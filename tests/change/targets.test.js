import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, filesIn, finds, project, token } from '../helpers/project.js';

const open = (scripts, settings, options) =>
  project(scripts, { depth: 'quick', ...settings }, { install: false, ...options });

test('each target reads its own files, and leaves the repository as it was', async () => {
  const box = await open(undefined, {}, { files: { 'lib/old.js': 'old\n', 'edited.js': '1\n' } });
  await box.commit({ 'first.js': 'first\n' });
  await box.commit({ 'second.js': 'second\n' });
  box.write({ 'staged.js': 'staged\n', 'edited.js': '2\n', 'lib/untracked.js': 'untracked\n' });
  await box.git('add', 'staged.js');
  const state = async () => [await box.git('status', '--porcelain'), await box.git('count-objects')];
  const before = await state();
  const read = async (...args) => (await box.run(args)).coverage.reviewed;

  expect(await read()).toEqual(['first.js', 'second.js']);
  expect(await read('--base', 'HEAD~')).toEqual(['second.js']);
  expect(await read('--target', 'commit:HEAD~')).toEqual(['first.js']);
  expect(await read('--target', 'commit:main')).toEqual(['edited.js', 'lib/old.js']);
  expect(await read('--target', 'commit:main..HEAD~')).toEqual(['first.js']);
  expect(await read('--target', 'staged')).toEqual(['staged.js']);
  expect(await read('--target', 'uncommitted')).toEqual(['edited.js', 'staged.js']);
  expect((await box.show()).notes).toEqual([expect.stringContaining('1 untracked file not reviewed')]);
  expect(await read('--target', 'dir:lib')).toEqual(['lib/old.js']);
  expect((await box.run(['--repo-dir', box.repo], { cwd: box.home })).target.commits).toBe(2);
  expect(await state()).toEqual(before);

  box.write({
    [join(box.home, 'plain/a.js')]: 'a\n',
    [join(box.home, 'plain/.gitignore')]: 'out\n',
    [join(box.home, 'plain/out')]: 'out\n',
  });
  expect((await box.run(['--target', 'dir:plain'], { cwd: box.home })).coverage.reviewed).toEqual([
    '.gitignore',
    'a.js',
  ]);
});

test.each([
  [['--target', 'stagd'], 'Did you mean "staged"'],
  [['--target', 'commit:nope'], '"nope" is not a commit'],
  [['--target', 'commit:--all'], 'is not a commit'],
  [['--target', 'dir:nope'], 'no directory nope'],
  [['--target', 'diff:README.md'], 'not a unified diff'],
  [['--depth', 'dep'], '--depth: "dep" is not allowed. Did you mean "deep"'],
  [['--personas', 'auditer'], 'Did you mean "auditor"'],
  [['--out', 'report.pdf'], 'cannot tell the format'],
  [['--fail-on', 'hihg'], 'Did you mean "high"'],
  [['--tagret', 'x'], 'unknown option'],
])('run %j is a usage error', async (args, message) => {
  const box = await open();
  expect(await box.cli(['run', ...args])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

const ODD = ['with space.js', 'quo"te.js', 'tab\there.js', 'été.js', '-dash.js', 'a b/c.js', 'new\nline.js'];

async function oddChange() {
  const long = Array.from({ length: 20 }, (_, index) => `line ${index}\n`).join('');
  const findings = ODD.map((file, index) => ({
    ...EXPIRY,
    file,
    line: 9,
    claim: `Fault ${index}`,
    evidence: `odd(${index})`,
  }));
  findings.push(
    { ...EXPIRY, file: 'renamed.js', claim: 'Tail', evidence: 'no newline' },
    { ...EXPIRY, file: 'latin.js', claim: 'Latin', evidence: 'after(latin)' },
  );
  const box = await open(
    { one: finds(...findings) },
    {},
    { files: { 'before.js': long, 'run.sh': 'run\n', kind: 'file\n', 'was.bin': '\0' } },
  );
  chmodSync(join(box.repo, 'run.sh'), 0o755);
  box.write({ kind: null });
  symlinkSync('run.sh', join(box.repo, 'kind'));
  await box.git('add', '.');
  await box.commit({
    'before.js': null,
    'renamed.js': `${long}no newline`,
    'logo.png': '\0PNG',
    'yarn.lock': `"${token()}"\n`,
    'empty.js': '',
  });
  await box.commit({
    ...Object.fromEntries(ODD.map((name, index) => [name, `-- one\r\nodd(${index})\r\n`])),
    'latin.js': Buffer.from('caf\xe9\nafter(latin)\n', 'latin1'),
  });
  const places = [...ODD.map((name) => `${name}:2`), 'renamed.js:21', 'latin.js:2', 'yarn.lock:1'].sort();
  return { box, places };
}

const placesOf = ({ findings }) =>
  findings
    .filter(({ grounded }) => grounded)
    .map(({ file, line }) => `${file}:${line}`)
    .sort();

test('renames, modes, links, odd bytes and odd names give the right files and lines', async () => {
  const { box, places } = await oddChange();
  await box.commit({ 'was.bin': 'now text\n' });
  const report = await box.run();
  expect(placesOf(report)).toEqual(places);
  expect(report.coverage.skipped.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
    'logo.png binary',
    'yarn.lock generated',
  ]);
  const [{ prompt, files }] = box.calls();
  for (const text of [
    'renamed.js (renamed from before.js)',
    'run.sh (mode 100644 to 100755)',
    'kind (symlink',
    'empty.js (added)',
    '1 +now text',
  ]) {
    expect(prompt).toContain(text);
  }
  for (const name of ODD) expect(files).toHaveProperty([`repo/${name}`]);
});

test.each([
  ['git diff', 'git diff main'],
  ['git format-patch', 'git format-patch --stdout main'],
  ['git diff without prefixes', 'git diff --no-prefix main'],
  ['git diff, with a stray line of spaces', 'git diff main; echo "  "'],
  ['git diff in colour', 'git diff --color main'],
  [
    'git diff, saved with a byte order mark and CRLF',
    `printf '\\357\\273\\277'; git diff main | LC_ALL=C sed 's/\\r*$/\\r/'`,
  ],
])('a patch from %s gives the same files and lines', async (_, command) => {
  const { box, places } = await oddChange();
  await box.exec('sh', ['-c', `(${command}) > ${box.tmp}/change.patch`], { reject: true });
  const report = await box.run(['--target', `diff:${box.tmp}/change.patch`]);
  expect(placesOf(report)).toEqual(places);
  expect(report.coverage.reviewed).toEqual(expect.arrayContaining(['run.sh', 'empty.js']));
  expect(box.calls()[0].files).toEqual({});
});

test('a patch from diff -u, on stdin and outside any repository', async () => {
  const box = await open({ one: finds(EXPIRY) });
  box.write({ 'old/auth.js': 'x\n', 'new/auth.js': BUGGY, 'new/added.js': 'added\n' });
  const { stdout } = await box.exec('diff', ['-ruN', 'old', 'new']);
  const report = await box.run(['--target', 'diff:-'], { input: `${stdout}\n`, cwd: box.home });
  expect([placesOf(report), report.coverage.reviewed]).toEqual([['auth.js:3'], ['added.js', 'auth.js']]);
});

test('a change with nothing to read is not reviewed, and never clean', async () => {
  const box = await open();
  expect((await box.run()).outcome).toBe('not-reviewed');
  await box.commit({ 'package-lock.json': '{}\n', 'api.go': '// Code generated by a tool. DO NOT EDIT.\n' });
  expect((await box.cli(['run', '--fail-on', 'low'])).exitCode).toBe(3);
  expect(box.calls()).toEqual([]);
});

const bulk = (name, lines) =>
  Array.from(
    { length: lines },
    (_, index) => `const ${name}_${index} = compute(${index}, 'some padding');\n`,
  ).join('');

test('a large change is split, and every line reaches the reviewer', async () => {
  const box = await open();
  await box.commit({
    'huge.js': bulk('huge', 9000),
    ...Object.fromEntries([...'abcdef'].map((name) => [`src/${name}.js`, bulk(name, 500)])),
  });
  expect((await box.run()).outcome).toBe('clean');
  expect(box.calls().length).toBeGreaterThan(2);
  expect(new Set(box.calls().flatMap(({ prompt }) => prompt.match(/const \w+/g))).size).toBe(12_000);
});

test('past the budget, source comes before tests and docs, and the rest is read next time', async () => {
  const box = await open(undefined, { budget_tokens: 10_000 });
  await box.commit({
    'docs/a.md': bulk('docs', 500),
    'a.test.js': bulk('test', 500),
    'z.js': bulk('source', 500),
  });
  const report = await box.run();
  expect(report).toMatchObject({ outcome: 'partial', coverage: { reviewed: ['z.js'] } });
  expect(report.coverage.skipped.map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining('budget')),
  );
  await box.run();
  expect((await box.run()).outcome).toBe('clean');
  expect(box.calls().map(filesIn)).toEqual([['z.js'], ['a.test.js'], ['docs/a.md']]);
});

test('a file over the limit is unread, not passed over', async () => {
  const box = await open();
  await box.commit({ 'dump.sql': 'insert;\n'.repeat(2_200_000), 'a.js': 'a\n' });
  expect(await box.run()).toMatchObject({
    outcome: 'partial',
    coverage: { skipped: [{ file: 'dump.sql', unread: true }] },
  });
});

test('--out writes each format, and the library reviews a diff by the same rules', async () => {
  const box = await open({ one: finds(EXPIRY) });
  await box.commit({ 'auth.js': `${BUGGY}"${token()}"\n` });
  const report = await box.run(['--out', 'out/r.json', '--out', 'out/r.md']);
  expect(JSON.parse(box.read('out/r.json'))).toEqual(report);
  expect(box.read('out/r.md')).toContain('expired token');

  const program = `const { review } = await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))});
    const [change, options] = JSON.parse(process.argv[1]);
    console.log(JSON.stringify(await review(change, options)));`;
  const input = [
    { diff: `${await box.git('diff', 'main')}\n` },
    { reviewers: ['one'], commands: box.commands, depth: 'quick' },
  ];
  const { stdout } = await box.exec(
    process.execPath,
    ['--input-type=module', '-e', program, JSON.stringify(input)],
    { reject: true },
  );
  expect(JSON.parse(stdout).findings).toEqual(report.findings);
  expect(box.calls().at(-1).prompt).not.toContain(token());
});
