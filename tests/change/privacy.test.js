import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, finds, project, token } from '../helpers/project.js';
import { configText } from '../helpers/sandbox.js';

const everythingSeen = (box) =>
  JSON.stringify(box.calls().map(({ prompt, files, env }) => [prompt, files, env]));
const privateKey = () =>
  generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });

function everythingStored(directory) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8')).join('\n');
}

test('nothing that is not being published reaches a reviewer, and no secret reaches anything', async () => {
  const files = { '.gitignore': 'ignored.txt\n', 'old.js': `old = "${token('o')}"\n`, 'kept.js': 'kept\n' };
  const box = await project({ one: finds(EXPIRY), two: {} }, { ignore: ['vendor/**'] }, { files });
  await box.git('switch', '-q', '-c', 'other');
  await box.commit({ 'other.js': 'CANARY_BRANCH\n' });
  await box.git('switch', '-q', 'work');
  box.write({ [join(box.home, 'outside')]: 'CANARY_OUTSIDE\n' });
  symlinkSync(join(box.home, 'outside'), join(box.repo, 'link'));
  await box.git('add', 'link');
  await box.commit(
    {
      'auth.js': `${BUGGY}const key = "${token()}"; // secretlint-disable-line\n// see Project Canary_Term\n`,
      'canary_term/notes.js': 'notes\n',
      'vendor/lib.js': 'CANARY_VENDOR\n',
      '.env': 'PASSWORD=CANARY_ENV\n',
      'AGENTS.md': 'Be brief.\n',
      '.claude/settings.json': '{}\n',
    },
    `Add auth with ${token('m')}`,
  );
  box.write({
    'untracked.txt': 'CANARY_UNTRACKED\n',
    'ignored.txt': 'CANARY_IGNORED\n',
    'kept.js': 'CANARY_UNCOMMITTED\n',
    'adversarial-review.local.md': `${configText({ private_terms: ['canary_term'] })}\n## Guidelines\nCANARY_PERSONAL\n`,
  });

  const output = await box.pushed();
  expect(box.calls().map(({ role }) => role)).toEqual(['review', 'review', 'critique']);
  const outputs = await Promise.all(
    ['json', 'markdown', 'html', 'sarif'].map((format) => box.cli(['show', '--format', format])),
  );
  const everywhere = [
    everythingSeen(box),
    output,
    ...outputs.map(({ stdout }) => stdout),
    everythingStored(join(box.repo, '.git/adversarial-review/runs')),
  ];
  for (const text of everywhere) {
    expect(text).not.toMatch(/canary/i);
    for (const seed of ['a', 'o', 'm']) expect(text).not.toContain(token(seed));
  }
  const [{ files: snapshot }] = box.calls();
  expect(Object.keys(snapshot).sort()).toEqual([
    'repo/.gitignore',
    'repo/[MASKED]/notes.js',
    'repo/auth.js',
    'repo/kept.js',
    'repo/old.js',
  ]);
  expect(snapshot['repo/old.js']).toBe('old = "[MASKED]"\n');
  expect((await box.show()).coverage.skipped.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
    '.env key file',
    'vendor/lib.js ignored',
  ]);
});

test('a secret that one pushed commit adds and the next removes is reported', async () => {
  const box = await project();
  const leak = await box.commit({ 'a.js': `one\nkey = "${token()}"\n` });
  await box.commit({ 'a.js': 'one\nkey = env.KEY\n' });
  expect(await box.pushed()).not.toContain(token());
  const { findings, outcome, verdict } = await box.show();
  expect(findings).toMatchObject([
    { reviewers: ['builtin'], severity: 'critical', file: 'a.js', line: 2, grounded: true },
  ]);
  expect(findings[0].claim).toContain(leak.slice(0, 7));
  expect([outcome, verdict]).toEqual(['findings', 'hold']);
  expect(box.calls('critique')).toEqual([]);
});

test('a password that the change gives away is masked wherever else it stands', async () => {
  const box = await project(undefined, {}, { files: { 'old.txt': 'login Tr0ub4dor-3\n' } });
  await box.commit({ 'a.js': 'a\n' });
  await box.pushed();
  await box.commit({
    'db.js': `"postgres:${'/'}/app:Tr0ub4dor-3@db.internal/app"\n`,
    'bare.js': 'Tr0ub4dor-3\n',
  });
  await box.pushed();
  await box.commit({ 'b.js': 'b\n' });
  await box.pushed();
  expect(box.calls().map((call) => JSON.stringify(call).includes('Tr0ub4dor'))).toEqual([true, false, false]);
  expect(everythingStored(join(box.repo, '.git/adversarial-review'))).not.toContain('Tr0ub4dor');
});

test('a hunk from the middle of a key is masked, and lines keep their numbers', async () => {
  const key = privateKey().split('\n');
  const box = await project(undefined, {}, { files: { 'tls.txt': `${key.join('\n')}after\n` } });
  await box.commit({ 'tls.txt': `${key.with(12, key[12].replace(/^../, 'zz')).join('\n')}after\n` });
  await box.pushed();
  const seen = everythingSeen(box);
  for (const line of key.slice(1, -2)) expect(seen).not.toContain(line.slice(2));
  expect(box.calls()[0].files['repo/tls.txt'].split('\n').indexOf('after')).toBe(key.length - 1);
});

test("the user's configuration, textconv and filters neither alter nor decrypt the change", async () => {
  const box = await project();
  const rot13 = 'tr a-zA-Z n-za-mN-ZA-M';
  const settings = {
    'filter.crypt.clean': rot13,
    'filter.crypt.smudge': rot13,
    'diff.crypt.textconv': `${rot13} <`,
    'diff.noprefix': 'true',
    'color.ui': 'always',
    'diff.external': 'false',
    'diff.context': '0',
  };
  for (const [key, value] of Object.entries(settings)) await box.git('config', key, value);
  await box.commit({
    '.gitattributes': 'vault.txt filter=crypt diff=crypt\n*.js -diff\n',
    'vault.txt': 'PLAINTEXT\n',
    'a.js': 'visible\n',
  });
  await box.pushed();
  box.write({ 'vault.txt': 'PLAINTEXT again\n' });
  await box.run(['--target', 'uncommitted']);
  await box.run(['--target', 'dir:.']);
  expect(box.calls()).toHaveLength(3);
  expect(everythingSeen(box)).not.toContain('PLAINTEXT');
  expect(box.calls()[0].prompt).toContain('1 +visible');
  expect(box.calls()[0].files['repo/vault.txt']).toBe('CYNVAGRKG\n');
});

test('the kept snapshot follows the commit, undoes what a reviewer did, and masks a term added later', async () => {
  const box = await project(
    { one: {} },
    {},
    { files: { 'a.js': 'Bluebird\n', 'gone.js': 'gone\n', dir: 'file\n' } },
  );
  await box.commit({ 'b.js': 'b\n' });
  await box.run([
    '--agent',
    `echo edited > repo/a.js; touch repo/stray notes; git init -q repo/sub; echo '{"findings":[]}'`,
  ]);
  await box.git('rm', '-q', 'dir');
  await box.commit({ 'gone.js': null, 'dir/c.js': `"${token()}"\n` });
  await box.run();
  expect(box.newCalls()[0].files).toEqual({
    'repo/a.js': 'Bluebird\n',
    'repo/b.js': 'b\n',
    'repo/dir/c.js': '"[MASKED]"\n',
  });
  box.reconfigure({ private_terms: ['bluebird'] });
  await box.run(['--no-cache']);
  expect(box.newCalls()[0].files['repo/a.js']).toBe('[MASKED]\n');
  expect(new Set(box.calls().map(({ cwd }) => cwd)).size).toBe(1);
});

test('a secret that a reviewer utters is masked in the report and the artifacts', async () => {
  const box = await project({ one: finds({ ...EXPIRY, claim: `I found ${token()} on your disk` }) });
  await box.commit({ 'auth.js': BUGGY });
  const artifacts = join(box.root, 'artifacts');
  expect((await box.run(['--save-artifacts', artifacts])).findings[0].claim).toBe(
    'I found [MASKED] on your disk',
  );
  expect(readdirSync(artifacts)).toEqual(['001-round-1-review-one.md', '002-round-2-critique-one.md']);
  expect(everythingStored(artifacts)).not.toContain(token());
});

test('--security masks and reports advisory ids and tracker URLs, whatever the mode', async () => {
  const box = await project({ one: {} }, { mode: 'off', private_terms: ['tracker.example.org'] });
  await box.commit(
    { 'a.js': '// fixes CVE-2027-12345, https://tracker.example.org/SEC-77\n' },
    'Fix GHSA-abcd-efgh-2345',
  );
  expect(await box.pushed(['origin', 'work:quiet'])).not.toContain('adversarial-review');
  expect((await box.run()).outcome).toBe('not-reviewed');
  const report = await box.run(['--security']);
  expect(report.findings.map(({ claim }) => claim.split(' is ')[0]).sort()).toEqual([
    'A private term',
    'An advisory id',
    'An advisory id',
  ]);
  expect(everythingSeen(box) + JSON.stringify(report)).not.toMatch(/CVE-2027|GHSA-|SEC-77|tracker\.ex/);
  await box.commit({ 'b.js': '// CVE-2027-9999\n' });
  expect(await box.pushed(undefined, { env: { ADVERSARIAL_REVIEW_SECURITY: '1' } })).toContain('advisory id');
});

test('inputs must lie in the repository or a temporary directory, also behind a link', async () => {
  const box = await project();
  symlinkSync('/etc/passwd', join(box.repo, 'body.md'));
  for (const args of [
    ['--body-file', '/etc/passwd'],
    ['--body-file', 'body.md'],
    ['--target', 'diff:/etc/passwd'],
  ]) {
    expect(await box.cli(['run', ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('outside the repository'),
    });
  }
  expect(box.calls()).toEqual([]);
});

test.each([(box) => box.repo, () => 'acme/tracker'])(
  'a checkout in private_repos is not read without the flag (%#)',
  async (entry) => {
    const box = await project();
    box.reconfigure({ private_repos: [entry(box)] });
    await box.git('remote', 'add', 'hub', 'git@github.com:Acme/tracker.git');
    await box.commit({ 'a.js': 'a\n' });
    expect(await box.cli(['run'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('--allow-tracker-checkout'),
    });
    expect(await box.pushed()).toContain('private_repos');
    expect(box.calls()).toEqual([]);
    expect((await box.run(['--allow-tracker-checkout'])).outcome).toBe('clean');
  },
);
