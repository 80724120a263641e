// Runs the workflow's own scripts as the runner would, with real git and the real command.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath, packageText } from '../../src/package-files.ts';
import { CLI, configText, sandbox } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';

const { steps } = parse(packageText('templates/ci/github-actions.yml')).jobs.review;

const FINDING = {
  severity: 'high',
  file: 'pay.js',
  line: 1,
  claim: 'Divides by zero\n::add-mask::pay',
  evidence: 'total / count',
};

/** A checkout of the base branch. The pull request exists only on the remote, and tries to bring its own settings. */
async function pullRequest(script = { review: { findings: [FINDING] } }) {
  const box = await sandbox();
  const reviewers = standIns(box, { alpha: script });
  box.script(join(box.bin, 'adversarial-review'), `exec node "${CLI}" "$@"`);
  const BASE_SHA = await box.git('rev-parse', 'HEAD');
  const HEAD_SHA = await box.commit({
    'pay.js': 'export const mean = total / count;\n',
    'adversarial-review.md': configText({ ignore: ['**'] }),
  });
  await box.git('push', '-q', 'origin', 'HEAD:refs/pull/1/head');
  const cwd = join(box.root, 'checkout');
  await box.git('clone', '-q', '--no-local', box.remote, cwd);

  let runs = 0;
  async function job(variables) {
    const temp = join(box.root, `runner-${runs++}`);
    const [GITHUB_OUTPUT, GITHUB_STEP_SUMMARY] = [join(temp, 'output'), join(temp, 'summary')];
    const env = {
      BASE_SHA,
      HEAD_SHA,
      RUNNER_TEMP: temp,
      GITHUB_OUTPUT,
      GITHUB_STEP_SUMMARY,
      PR_TITLE: 'Pay',
      PR_BODY: '',
      FAIL_ON: '',
      ...variables,
    };
    const step = (name) =>
      box.exec('bash', ['-e', '-c', steps.find((each) => each.name === name).run], { cwd, env });
    expect((await step('Fetch')).exitCode).toBe(0);
    const { exitCode, all } = await step('Review');
    const obeyed = all
      .replace(/^::stop-commands::(.+)$[^]*?^::\1::$/m, '')
      .split('\n')
      .filter(Boolean);
    return { exitCode, obeyed, read: (name) => readFileSync(join(temp, name), 'utf8') };
  }
  return { job, cwd, calls: reviewers.calls };
}

test('writes annotations, a summary and reports, and stays green', async () => {
  const { job, cwd, calls } = await pullRequest();
  const title = '--help "$(touch ran)"';
  const { exitCode, obeyed, read } = await job({ PR_TITLE: title, PR_BODY: 'Body `touch ran`' });

  expect(exitCode).toBe(0);
  expect(obeyed).toEqual([
    expect.stringMatching(/^::notice /),
    expect.stringMatching(/^::error file=pay.js,line=1,.*Divides by zero/),
  ]);
  expect(read('output')).toBe('outcome=findings\n');
  expect(read('summary')).toContain('### high · `pay.js:1`');
  expect(JSON.parse(read('review/report.sarif')).runs[0].results).toHaveLength(1);
  expect(read('review/report.html')).toMatch(/row added quoted.*total \/ count/);
  expect(calls('review')[0].prompt).toContain(title);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);

  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(packagePath('schema/report.schema.json'))),
  );
  validate(JSON.parse(read('review/report.json')));
  expect(validate.errors).toBeNull();
});

test('a second run is free, and FAIL_ON fails it after annotating', async () => {
  const { job, calls } = await pullRequest();
  await job();
  const paid = calls().length;
  const { exitCode, obeyed } = await job({ FAIL_ON: 'high' });
  expect([exitCode, obeyed.length, calls().length]).toEqual([1, 2, paid]);
});

test('a failed reviewer is a warning, or exit 3 with FAIL_ON', async () => {
  const { job } = await pullRequest({ review: { answer: '', exit: 1 } });
  expect(await job()).toMatchObject({
    exitCode: 0,
    obeyed: [expect.stringMatching(/^::warning .*not reviewed/)],
  });
  expect((await job({ FAIL_ON: 'high' })).exitCode).toBe(3);
});

test('a failed command does not pass off the cached report as new', async () => {
  const { job } = await pullRequest();
  await job();
  const broken = { ADVERSARIAL_REVIEW_DEPTH: 'bottomless' };
  expect(await job(broken)).toMatchObject({
    exitCode: 0,
    obeyed: [expect.stringMatching(/^::warning .*the command failed/)],
  });
  expect(await job({ ...broken, FAIL_ON: 'high' })).toMatchObject({ exitCode: 2, obeyed: [] });
});
