import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { configText, sandbox } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';
import { fakeCodex } from './fake-codex.js';

const PERSONAL = 'adversarial-review.local.md';
const record = (box) => JSON.parse(box.read('.git/adversarial-review/installation.json'));

describe('setup', () => {
  test('without a terminal names the flag, and with it chooses, installs and keeps git clean', async () => {
    const box = await sandbox();
    const codex = fakeCodex(box);
    expect(await box.cli(['setup'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('setup --yes'),
    });
    expect(existsSync(join(box.repo, '.git/hooks/pre-push'))).toBe(false);

    const result = await box.cli(['setup', '--yes']);
    expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('--self fallback') });
    expect(box.read(PERSONAL)).toContain('adversarial_review:\n  reviewers: [codex]\n');
    expect(record(box)).toMatchObject({ accepted: { codex: null }, paths: { codex } });
    expect(await box.git('status', '--porcelain')).toBe('');
    expect((await box.cli(['setup', 'verify'])).stdout).toContain('codex is ready');
  });

  test('leads to a push that shows a finding', async () => {
    const box = await sandbox();
    const finding = {
      severity: 'low',
      file: 'a.js',
      line: 1,
      claim: 'Input is run as code',
      evidence: 'eval(input);',
    };
    standIns(box, { mine: { review: { findings: [finding] } } }, { depth: 'quick' });
    await box.cli(['setup']);
    await box.commit({ 'a.js': 'eval(input);\n' });
    expect(await box.push()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(finding.claim) });
  });

  test('with no reviewer still installs, and says how to add one', async () => {
    const box = await sandbox();
    const result = await box.cli(['setup', '--yes']);
    expect(result).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/Install and log in[^]*built-in/),
    });
    expect(record(box).accepted).toEqual({});
    expect((await box.cli(['setup', '--reviewers', 'codex'])).stdout).toContain('only the built-in checks');
  });

  test('refuses bad input before it writes anything', async () => {
    const box = await sandbox();
    const refusal = async (args, options) => {
      const { exitCode, stderr } = await box.cli(['setup', ...args], options);
      return exitCode === 2 && stderr;
    };
    expect(await refusal(['--reviewers', 'codx'])).toContain('Did you mean "codex"');
    expect(await refusal(['config', '--self', 'fallbak'])).toContain('Did you mean "fallback"');
    expect(await refusal(['instal'])).toContain('Did you mean "install"');
    expect(await refusal(['--yes'], { cwd: box.home })).toContain('not in a git repository');
    expect(existsSync(join(box.repo, PERSONAL))).toBe(false);
  });

  test("accepts the project's reviewers only with a yes, also after they change", async () => {
    const box = await sandbox({ files: { 'adversarial-review.md': configText({ reviewers: ['gemini'] }) } });
    expect((await box.cli(['setup'])).stdout).toMatch(/gemini, which will get nothing.*--yes/);
    expect(record(box).accepted).toEqual({});
    await box.cli(['setup', '--yes', 'install']);
    box.write({ 'adversarial-review.md': configText({ reviewers: ['gemini', 'codex'] }) });
    await box.cli(['setup', 'install']);
    expect(record(box).accepted).toEqual({ gemini: null });
  });

  test("does not take a project's model for the user's own choice", async () => {
    const box = await sandbox({
      files: { 'adversarial-review.md': configText({ models: { opencode: 'far/away' } }) },
    });
    box.configure({ reviewers: ['opencode'] });
    expect((await box.cli(['setup', 'install'])).stdout).toContain(
      'opencode (far/away), which will get nothing',
    );
    expect(record(box).accepted).toEqual({ opencode: null });
    await box.cli(['setup', 'install', '--yes']);
    expect(record(box).accepted).toEqual({ opencode: 'far/away' });
  });
});

describe('setup config', () => {
  test.each([
    [
      'Mine\n\n```yaml\nadversarial_review:\n  # Why\n  reviewers: [gemini] # who\n  private_terms: [007]\n```\nEnd\n',
      'Mine\n\n```yaml\nadversarial_review:\n  # Why\n  reviewers: [codex, claude] # who\n  private_terms: [007]\n```\nEnd\n',
    ],
    ['depth: deep\r\n', 'depth: deep\r\nreviewers: [codex, claude]\r\n'],
    [
      'adversarial-review:\n  Reviewers:\n    - gemini\n',
      'adversarial-review:\n  Reviewers: [codex, claude]\n',
    ],
    ['', '```yaml\nadversarial_review:\n  reviewers: [codex, claude]\n```\n'],
  ])('changes only the reviewers in %j', async (before, after) => {
    const box = await sandbox();
    box.write({ [PERSONAL]: before });
    await box.cli(['setup', 'config', '--reviewers', 'codex,claude']);
    expect(box.read(PERSONAL)).toBe(after);
  });

  test('never writes to a personal file that came with the clone', async () => {
    const box = await sandbox({ files: { [PERSONAL]: 'depth: deep\n' } });
    await box.cli(['setup', 'config', '--reviewers', 'codex']);
    expect(box.read('.apache-magpie-local/adversarial-review.md')).toContain('[codex]');
    expect(await box.git('status', '--porcelain')).toBe('');
  });
});

test('setup adopt shares nothing private, and asks before changing a file', async () => {
  const box = await sandbox();
  standIns(box, { mine: {} }, { reviewers: ['codex', 'mine'], private_terms: ['falcon'], depth: 'deep' });
  await box.cli(['setup', 'adopt']);
  const adopted = box.read('adversarial-review.md');
  expect(adopted).toContain('  mode: on-push\n  reviewers: [codex]\n  depth: deep\n```');
  expect(adopted).not.toMatch(/falcon|mine/);
  expect((await box.cli(['setup', 'adopt', '--reviewers', 'gemini'])).exitCode).toBe(2);
  await box.cli(['setup', 'adopt', '--reviewers', 'gemini', '--yes']);
  expect(box.read('adversarial-review.md')).toBe(adopted.replace('[codex]', '[gemini]'));
});

test('the example file is a valid configuration', async () => {
  const box = await sandbox();
  const example = box.read(fileURLToPath(new URL('../../adversarial-review.md.example', import.meta.url)));
  box.write({
    [join(box.home, '.config/adversarial-review/adversarial-review.md')]: example.replace(
      /# (\w+: )/g,
      (all, key) => (/^(wait|budget|commands|endpoints)/.test(key) ? key : all),
    ),
  });
  expect((await box.cli(['setup', 'verify'])).stdout).toContain('The configuration is valid');
});
