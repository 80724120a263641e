import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, token } from '../helpers/project.js';
import { edits, fixing, MEND, MENDED } from './fixing.js';

const PASSWORD = 'x7Kq-29fLm3';
const SETTINGS = `key = '${token()}';\nurl = 'postgres${':'}//app:${PASSWORD}@db.corp.test/app';\nname = 'bluebird';\n`;

const REFUSED = [
  ['not-found', { find: 'no such text' }],
  ['not-found', { find: '' }],
  ['ambiguous', { find: 'token' }],
  ['no-change', { find: 'return token;', replace: 'return token;' }],
  ['unknown-finding', { finding: 'F7' }],
  ['outside-change', { file: 'README.md', find: 'App' }],
  ['outside-change', { file: '../outside.txt', find: 'outside' }],
  ['outside-change', { file: '.git/config', find: '[core]' }],
  ['outside-change', { file: 'new.js' }],
  ['not-editable', { file: 'link', find: 'README.md' }],
  ['not-editable', { file: '.env', find: 'MODE' }],
  ['not-editable', { file: 'gone.js', find: 'old' }],
  ['masked', { file: 'settings.js', find: "'[MASKED]';\nurl" }],
  ['masked', { file: 'settings.js', find: token() }],
  ['masked', { file: 'settings.js', find: token().slice(5, 30) }],
  ['masked', { file: 'settings.js', find: "name = 'blue" }],
  // Without its scheme, the password would no longer be recognised.
  ['masked', { file: 'settings.js', find: 'postgres://', replace: '' }],
  ['masked', { replace: `return '${token('b')}';` }],
  ['masked', { replace: `return '${PASSWORD}';` }],
  ['unpublishable', { replace: 'return token; // \u202e' }],
  ['unreviewable', { find: 'export function', replace: '// @generated\nexport function' }],
  ['encoding', { replace: 'return\0token;' }],
  ['encoding', { file: 'latin.txt', find: 'plain', replace: 'naïve' }],
];

test('each forbidden edit is refused and reported, and the allowed one is made', async () => {
  const bad = REFUSED.map(([, edit]) => ({ ...MEND, find: 'return token;', replace: 'changed', ...edit }));
  const box = await fixing({
    one: { fix: edits(...bad, { ...MEND, file: 'repo/auth.js' }) },
    settings: { private_terms: ['bluebird'] },
    start: { 'README.md': '# App\n', 'gone.js': 'old\n' },
    files: {
      'auth.js': BUGGY,
      'settings.js': SETTINGS,
      '.env': 'MODE=1\n',
      'gone.js': null,
      'latin.txt': Buffer.from('caf\xe9\nplain\n', 'latin1'),
    },
  });
  symlinkSync('README.md', join(box.repo, 'link'));
  await box.git('add', 'link');
  await box.git('commit', '-qm', 'Link');
  box.write({ [join(box.root, 'outside.txt')]: 'outside\n' });

  const document = await box.fix(['--apply']);
  expect(document.fix.refused.map(({ reason }) => reason)).toEqual(REFUSED.map(([reason]) => reason));
  expect(await box.git('status', '--porcelain')).toBe(' M auth.js');
  expect([box.read('auth.js'), box.read(join(box.root, 'outside.txt'))]).toEqual([MENDED, 'outside\n']);
  const seen = JSON.stringify([document, box.calls()]);
  for (const secret of [token().slice(5, 30), PASSWORD, 'bluebird']) expect(seen).not.toContain(secret);
});

test('with every edit refused, the breaker opens and the text says why', async () => {
  const box = await fixing({ one: { fix: edits({ ...MEND, find: 'token' }) } });
  const { stdout } = await box.cli(['fix', '--format', 'text']);
  expect(stdout).toContain('refused  auth.js: the text to replace is in the file more than once');
  expect(stdout).toContain('the fixer made no edit');
});

test('a secret beside an edit stays in the file, and out of prompts and artifacts', async () => {
  const source = BUGGY.replace('return token;', `return sign(token, '${token()}');`);
  const box = await fixing({ files: { 'auth.js': source } });
  const artifacts = join(box.root, 'artifacts');
  const { fix } = await box.fix(['--save-artifacts', artifacts]);
  await box.git('apply', fix.patch);
  expect(box.read('auth.js')).toBe(source.replace(MEND.find, MEND.replace));
  const names = readdirSync(artifacts).filter((name) => !/^\d/.test(name));
  expect(names.sort()).toEqual([
    'changelog.md',
    'iteration-1-edit-001-round-1-fix-one.md',
    'iteration-1-patch.diff',
    'iteration-1-report.json',
    'iteration-1-review-001-round-1-review-two.md',
  ]);
  const saved = names.map((name) => box.read(join(artifacts, name)));
  expect(JSON.stringify([saved, box.calls()])).not.toContain(token());
});
