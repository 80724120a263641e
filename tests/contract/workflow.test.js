import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageText } from '../../src/package-files.ts';

const workflow = packageText('templates/ci/github-actions.yml');

const lint = (input) =>
  execa(process.env.CONTRACT_ACTIONLINT, ['-shellcheck', process.env.CONTRACT_SHELLCHECK, '-'], {
    input,
    reject: false,
  });

test('actionlint and shellcheck accept the workflow', async () => {
  expect(await lint(workflow)).toMatchObject({ stdout: '', exitCode: 0 });
});

test('they would catch a title that is pasted into the script or left unquoted', async () => {
  const pasted = await lint(workflow.replace('"$PR_TITLE"', '"${{ github.event.pull_request.title }}"'));
  expect(pasted.stdout).toContain('potentially untrusted');
  expect((await lint(workflow.replace('"$PR_TITLE"', '$PR_TITLE'))).stdout).toContain('SC2086');
});
