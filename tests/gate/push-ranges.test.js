import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, project, token } from '../helpers/project.js';

const shown = (box) => box.newCalls().flatMap(filesIn).sort();
const NO_CACHE = { env: { ADVERSARIAL_REVIEW_NO_CACHE: '1' } };

async function advanceMain(box, files, remote = 'origin') {
  await box.git('switch', '-q', 'main');
  await box.commit(files);
  await box.git('push', '-q', '--no-verify', remote, 'main');
  await box.git('switch', '-q', 'work');
}

async function addRemote(box, name) {
  const path = join(box.root, `${name}.git`);
  await box.git('init', '-q', '--bare', path);
  await box.git('remote', 'add', name, path);
  return path;
}

test('a new branch, a fast-forward and an amend each show only their own commits', async () => {
  const box = await project();
  await box.commit({ 'a.js': 'a\n' });
  expect(await box.pushed()).toContain('origin/work');
  expect(shown(box)).toEqual(['a.js']);
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(shown(box)).toEqual(['b.js']);
  box.write({ 'b.js': 'b2\n' });
  await box.git('commit', '-qa', '--amend', '--no-edit');
  await box.pushed(['-f', 'origin', 'HEAD']);
  expect(shown(box)).toEqual(['b.js']);
  expect(await box.git('rev-parse', 'origin/work')).toBe(await box.git('rev-parse', 'HEAD'));
});

test("after a rebase the author's files are reviewed, not upstream's", async () => {
  const box = await project();
  await box.commit({ 'mine.js': 'mine\n' });
  await box.git('push', '-q', '--no-verify', 'origin', 'work');
  await advanceMain(box, { 'theirs.js': 'theirs\n' });
  await box.git('rebase', '-q', 'main');
  await box.pushed(['-f', 'origin', 'work']);
  expect(shown(box)).toEqual(['mine.js']);
});

test('a clean merge of main shows nothing, and an edit hidden in a merge shows', async () => {
  const box = await project();
  await box.commit({ 'mine.js': 'mine\n' });
  await box.git('push', '-q', '--no-verify', 'origin', 'work');
  await advanceMain(box, { 'theirs.js': 'theirs\n' });
  await box.git('merge', '-q', '--no-edit', 'main');
  expect(await box.pushed()).toContain('Nothing to review');

  await advanceMain(box, { 'more.js': 'more\n' });
  await box.git('merge', '-q', '--no-commit', 'main');
  await box.commit({ 'hidden.js': `key = "${token()}"\n` }, 'Merge');
  await box.commit({ 'hidden.js': 'key = null\n' });
  expect(await box.pushed()).toContain('A secret');
  expect(shown(box)).toEqual(['hidden.js']);
});

test('a delete, a rewind, an up-to-date push and notes call no one', async () => {
  const box = await project();
  await box.commit({ 'a.js': 'a\n' });
  await box.git('push', '-q', '--no-verify', 'origin', 'work', 'work:other');
  await box.git('notes', 'add', '-m', 'note');
  for (const args of [['work'], [':other'], ['-f', 'work~1:work'], ['refs/notes/commits']])
    await box.pushed(['origin', ...args]);
  expect(box.calls()).toEqual([]);
});

test('tags: an annotated one is peeled and its message checked; one on a blob is said to be unreviewed', async () => {
  const box = await project();
  await box.git('tag', '-a', 'old', '-m', `Release ${token()}`);
  const output = await box.pushed(['origin', 'old']);
  expect(output).toContain('tag message');
  expect(output).not.toContain(token());

  await box.commit({ 'a.js': 'a\n' });
  await box.git('tag', '-a', 'v1', '-m', 'First release');
  await box.commit({ 'b.js': 'b\n' });
  await box.git('tag', 'v2');
  await box.git('tag', 'blob', 'HEAD:a.js');
  expect(await box.pushed(['origin', '--tags'])).toContain('blob does not point at a commit');
  expect(box.calls()).toHaveLength(1);
  expect(box.calls()[0].prompt).toContain('First release');
  expect(shown(box)).toEqual(['a.js', 'b.js']);
});

test('several refs that overlap are each read once, and HEAD plays no part', async () => {
  const box = await project();
  await box.commit({ 'shared.js': 'shared\n' });
  await box.git('branch', 'second');
  await box.commit({ 'first.js': 'first\n' });
  await box.git('switch', '-q', 'second');
  await box.commit({ 'second.js': 'second\n' });
  await box.git('switch', '-q', '-c', 'local', 'main');
  await box.commit({ 'local.js': 'local\n' });
  await box.pushed(['origin', 'work@{0 seconds ago}:refs/heads/work', 'second']);
  expect(shown(box)).toEqual(['first.js', 'second.js', 'shared.js']);
  expect((await box.show()).coverage.reviewed.sort()).toEqual(['first.js', 'second.js', 'shared.js']);
});

test('an empty remote gets the whole history, and an orphan branch all of itself', async () => {
  const box = await project();
  await addRemote(box, 'empty');
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed(['empty', 'work']);
  expect(shown(box)).toEqual(['README.md', 'a.js']);
  await box.git('switch', '-q', '--orphan', 'pages');
  await box.commit({ 'index.html': '<p>\n' });
  await box.pushed(['origin', 'pages']);
  expect(shown(box)).toEqual(['index.html']);
});

test('a remote commit that was never fetched is no obstacle', async () => {
  const box = await project();
  const tree = await box.git('rev-parse', 'HEAD^{tree}');
  const unknown = await box.git('-C', box.remote, 'commit-tree', '-m', 'Elsewhere', '-p', 'main', tree);
  await box.git('-C', box.remote, 'branch', 'work', unknown);
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed(['-f', 'origin', 'work']);
  expect(shown(box)).toEqual(['a.js']);
});

test('a push to a URL knows what that remote has, named or not', async () => {
  const box = await project();
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed([box.remote, 'work']);
  expect(shown(box)).toEqual(['a.js']);
  const stranger = join(box.root, 'stranger.git');
  await box.git('clone', '-q', '--bare', box.remote, stranger);
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed([stranger, 'work:new'], NO_CACHE);
  expect(shown(box)).toEqual(['b.js']);
});

test("upstream's commits are public, and a private remote's are not", async () => {
  const box = await project();
  await addRemote(box, 'upstream');
  await addRemote(box, 'private');
  await advanceMain(box, { 'upstream.js': 'upstream\n' }, 'upstream');
  await box.git('merge', '-q', 'main');
  await box.commit({ 'private.js': 'private\n' });
  await box.git('push', '-q', '--no-verify', 'private', 'work');
  await box.pushed();
  expect(shown(box)).toEqual(['private.js']);
});

test('a shallow single-branch clone', async () => {
  const box = await project();
  await advanceMain(box, { 'old.js': 'old\n' });
  const cwd = join(box.root, 'shallow');
  await box.git('clone', '-q', '--depth=1', `file://${box.remote}`, cwd);
  await box.cli(['setup', 'install', '--no-gh'], { cwd });
  for (const name of ['a.js', 'b.js']) {
    box.write({ [join(cwd, name)]: `${name}\n` });
    await box.git('-C', cwd, 'add', '.');
    await box.git('-C', cwd, 'commit', '-qm', name);
    await box.pushed(['origin', 'HEAD:refs/heads/new'], { cwd, ...NO_CACHE });
    expect(shown(box)).toEqual([name]);
  }
});

test("from a linked worktree, reviewers inherit no GIT_ variable and cannot reach the user's repository", async () => {
  const box = await project();
  const cwd = join(box.root, 'linked');
  await box.git('worktree', 'add', '-q', '-b', 'linked', cwd);
  box.write({ [join(cwd, 'a.js')]: 'a\n' });
  await box.git('-C', cwd, 'add', '.');
  await box.git('-C', cwd, 'commit', '-qm', 'Add a');
  await box.exec('git', ['-c', 'http.extraHeader=CANARY', 'push', 'origin', 'linked'], { cwd, reject: true });
  const [call] = box.calls();
  expect(filesIn(call)).toEqual(['a.js']);
  expect(Object.keys(call.env).filter((name) => name.startsWith('GIT_'))).toEqual([]);
  expect((await box.exec('git', ['rev-parse', '--git-dir'], { cwd: call.cwd })).exitCode).toBe(128);
  expect(await box.git('config', 'core.bare')).toBe('false');
});

test('a submodule is a gitlink in its parent, and is reviewed by its own hook', async () => {
  const box = await project();
  await box.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.remote, 'lib');
  await box.git('commit', '-qm', 'Add lib');
  await box.pushed();
  expect(box.newCalls()[0].prompt).toContain('File: lib (added, submodule)');
  const cwd = join(box.repo, 'lib');
  await box.cli(['setup', 'install', '--no-gh'], { cwd });
  box.write({ 'lib/inner.js': 'inner\n' });
  await box.git('-C', cwd, 'add', '.');
  await box.git('-C', cwd, 'commit', '-qm', 'Inner');
  await box.pushed(['origin', 'HEAD:refs/heads/inner'], { cwd });
  expect(shown(box)).toEqual(['inner.js']);
});

test('a SHA-256 repository', async () => {
  const box = await project(undefined, {}, { initArgs: ['--object-format=sha256'] });
  await box.git('switch', '-q', '--orphan', 'fresh');
  await box.commit({ 'a.js': 'a\n' });
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(box.calls()[0].files).toEqual({ 'repo/a.js': 'a\n', 'repo/b.js': 'b\n' });
  expect(shown(box)).toEqual(['a.js', 'b.js']);
});

test.each(['--dry-run', '-n', '-nu', '--dry'])(
  'git push %s runs the checks and calls no model',
  async (flag) => {
    const box = await project();
    await box.commit({ 'a.js': `key = "${token()}"\n` });
    expect(await box.pushed([flag, 'origin', 'work'])).toMatch(/A secret[^]*dry run/);
    expect(box.calls()).toEqual([]);
  },
);

test('two push URLs cost one review', async () => {
  const box = await project();
  const second = join(box.root, 'second.git');
  await box.git('clone', '-q', '--bare', box.remote, second);
  for (const url of [box.remote, second])
    await box.git('remote', 'set-url', '--add', '--push', 'origin', url);
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed();
  expect(shown(box)).toEqual(['a.js']);
});
