import { chmodSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY } from '../helpers/project.js';
import { edits, fixing, MEND, MENDED, NOTHING, raises } from './fixing.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
const editOf = (file) => ({ finding: 'F1', file, find: 'first\nsecond', replace: "first\nnew $& $'\nlast" });

const ODD = {
  'crlf.txt': ['top\r\nfirst\r\nsecond\r\n', "top\r\nfirst\r\nnew $& $'\r\nlast\r\n"],
  'mixed.txt': ['top\nfirst\r\nsecond\nend\r\n', "top\nfirst\r\nnew $& $'\r\nlast\nend\r\n"],
  'unended.txt': ['first\nsecond', "first\nnew $& $'\nlast"],
  'latin.txt': ['caf\xe9 \xc3\xa9\nfirst\nsecond\n', "caf\xe9 \xc3\xa9\nfirst\nnew $& $'\nlast\n"],
  'marked.txt': ['\xef\xbb\xbffirst\nsecond\n', "\xef\xbb\xbffirst\nnew $& $'\nlast\n"],
  'run.sh': ['first\nsecond\n', "first\nnew $& $'\nlast\n"],
  'a dir/-é "q" *\t\n.txt': ['first\nsecond\n', "first\nnew $& $'\nlast\n"],
};

test.for(['git apply', '--apply'])('%s keeps line endings, bytes and modes', async (way) => {
  const box = await fixing({
    one: { fix: edits(MEND, ...Object.keys(ODD).map(editOf)) },
    files: { 'auth.js': BUGGY, ...mapValues(ODD, ([before]) => latin1(before)) },
  });
  chmodSync(join(box.repo, 'run.sh'), 0o755);
  await box.git('commit', '-qam', 'Mode');
  const { fix } = await box.fix(way === '--apply' ? [way] : [], { cwd: join(box.repo, 'a dir') });
  expect(fix).toMatchObject({ reason: 'clean', refused: [] });
  if (way !== '--apply') await box.exec('sh', ['-c', fix.applyCommand], { cwd: box.tmp, reject: true });
  expect(mapValues(ODD, (_, name) => box.bytes(name).toString('latin1'))).toEqual(
    mapValues(ODD, ([, after]) => after),
  );
  expect(statSync(join(box.repo, 'run.sh')).mode & 0o777).toBe(0o755);
});

test.for([
  ['git apply', 'branch'],
  ['git apply', 'uncommitted'],
  ['--apply', 'branch'],
  ['--apply', 'uncommitted'],
])('%s keeps CRLF under core.autocrlf, for %s', async ([way, target]) => {
  const box = await fixing({ one: { fix: edits(MEND, editOf('crlf.txt')) }, files: null });
  await box.git('config', 'core.autocrlf', 'true');
  box.write({ 'auth.js': BUGGY.replaceAll('\n', '\r\n'), 'crlf.txt': ODD['crlf.txt'][0] });
  await box.git('add', '.');
  if (target === 'branch') await box.git('commit', '-qm', 'Add');
  const { fix } = await box.fix(['--target', target, ...(way === '--apply' ? [way] : [])]);
  if (way !== '--apply') await box.git('apply', fix.patch);
  expect([box.read('auth.js'), box.read('crlf.txt')]).toEqual([
    MENDED.replaceAll('\n', '\r\n'),
    ODD['crlf.txt'][1],
  ]);
});

test('--apply keeps uncommitted work, and neither stages nor commits', async () => {
  const box = await fixing({ files: null });
  box.write({ 'auth.js': BUGGY });
  await box.git('add', 'auth.js');
  box.write({ 'auth.js': `${BUGGY}// unstaged\n`, 'notes.txt': 'untracked\n' });
  const others = () => box.fingerprint().filter((line) => !line.startsWith('auth.js'));
  const before = others();
  const { fix, outcome } = await box.fix(['--target', 'uncommitted'], {
    env: { ADVERSARIAL_REVIEW_APPLY: '1' },
  });
  expect([fix.applied, outcome, box.read('auth.js')]).toEqual([true, 'clean', `${MENDED}// unstaged\n`]);
  expect(others()).toEqual(before);
});

test('--apply after a clean fix applies that very patch, with no call', async () => {
  const other = { ...MEND, replace: 'somethingElse &&' };
  const box = await fixing({ one: { fix: [edits(MEND), edits(other)] } });
  await box.fix();
  box.newCalls();
  await box.fix(['--apply']);
  expect([box.read('auth.js'), box.newCalls()]).toEqual([MENDED, []]);
});

test.for(['no repository', 'another repository'])('a directory in %s', async (where) => {
  const box = await fixing({ files: null });
  const directory = join(box.root, 'other/lib');
  const file = join(directory, 'auth.js');
  box.write({ [file]: BUGGY });
  if (where === 'another repository')
    await box.exec('sh', ['-c', 'git init -q && git add .'], { cwd: directory, reject: true });
  const { fix } = await box.fix(['--target', `dir:${directory}`]);
  await box.exec('sh', ['-c', fix.applyCommand], { reject: true });
  expect(box.read(file)).toBe(MENDED);
  box.write({ [file]: BUGGY });
  await box.fix(['--target', `dir:${directory}`, '--apply']);
  expect(box.read(file)).toBe(MENDED);
});

const twoFiles = (second) => ({
  one: { fix: edits(MEND, editOf(second)) },
  files: { 'auth.js': BUGGY, [second]: 'first\nsecond\n' },
});

test('--apply changes nothing if a file changes while the loop runs', async () => {
  const box = await fixing(twoFiles('lib/b.txt'));
  const path = join(box.repo, 'lib/b.txt');
  const script = join(box.bin, 'editor');
  box.write({ [script]: `echo mine >> "${path}"\nexec ${box.commands.one}` });
  box.reconfigure({ commands: { ...box.commands, editor: `sh ${script}` } });
  const { fix, exitCode, stderr, outcome } = await box.fix(['--apply', '--fixer', 'editor']);
  expect([fix.applied, exitCode, outcome]).toEqual([false, 2, 'findings']);
  expect(stderr).toContain('lib/b.txt differs from what was reviewed');
  expect([box.read('auth.js'), box.read(path)]).toEqual([BUGGY, 'first\nsecond\nmine\n']);
});

test.for(['lib', 'lib/b.txt'])('--apply does not write through a symlink at %s', async (name) => {
  const box = await fixing(twoFiles('lib/b.txt'));
  renameSync(join(box.repo, name), join(box.root, 'moved'));
  symlinkSync(join(box.root, 'moved'), join(box.repo, name));
  const { fix } = await box.fix(['--apply']);
  expect(fix.applyError).toContain('symlink');
  expect([box.read('auth.js'), box.read('lib/b.txt')]).toEqual([BUGGY, 'first\nsecond\n']);
});

test('--apply does not bring back a deleted file', async () => {
  const box = await fixing();
  rmSync(join(box.repo, 'auth.js'));
  expect((await box.fix(['--apply'])).fix.applyError).toContain('auth.js is gone');
});

test('a write that fails undoes those before it', async () => {
  // The name leaves no room for the suffix of a temporary file.
  const box = await fixing(twoFiles('z'.repeat(255)));
  const before = box.fingerprint();
  expect((await box.fix(['--apply'])).fix.applyError).toContain('could not be written');
  expect(box.fingerprint()).toEqual(before);
});

test('--fail-on judges the files as they are on disk', async () => {
  const box = await fixing({ two: { review: [raises(EXPIRY), NOTHING] } });
  expect((await box.fix(['--fail-on', 'high'])).exitCode).toBe(1);
  expect((await box.fix(['--fail-on', 'critical'])).exitCode).toBe(0);
  expect((await box.fix(['--fail-on', 'high', '--apply'])).exitCode).toBe(0);
});
