import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { fakeCodex } from './fake-codex.js';

async function problems(box, env) {
  const { exitCode, stdout } = await box.cli(['setup', 'verify'], { env });
  const found = stdout.split('\n').filter((line) => line.startsWith('problem'));
  expect(exitCode).toBe(found.length ? 1 : 0);
  return found.join('\n');
}

async function healthy() {
  const box = await sandbox();
  const codex = fakeCodex(box);
  await box.cli(['setup', '--yes', '--no-gh']);
  expect(await problems(box)).toBe('');
  return { box, codex };
}

test('names a reviewer that is logged out or gone, a bad configuration and a missing installation', async () => {
  const { box, codex } = await healthy();
  expect(await problems(box, { LOGGED_OUT: '1' })).toMatch(/codex: .*codex login/);
  box.write({ [codex]: null });
  expect(await problems(box)).toMatch(/codex: not installed/);
  expect(await problems(box, { ADVERSARIAL_REVIEW_DEPTH: 'depe' })).toContain('"deep"');
  await box.cli(['setup', 'uninstall']);
  expect(await problems(box)).toContain('Not installed in this repository');
});

test('the command that it names mends a damaged hook', async () => {
  const { box } = await healthy();
  const hook = join(box.repo, '.git/hooks/pre-push');
  for (const damage of [
    () => chmodSync(hook, 0o644),
    () => box.write({ [hook]: box.read(hook).replace(process.execPath, "'/gone away/node'") }),
    () => box.write({ [hook]: box.read(hook).replace('dist/cli.js', 'old/cli.js') }),
    () => box.git('config', 'core.hooksPath', '.githooks'),
  ]) {
    await damage();
    const [, mend] = /pre-push hook.*Run: adversarial-review (.*)/.exec(await problems(box));
    await box.cli(mend.split(' '));
    expect(await problems(box)).toBe('');
  }
});

test('flags instructions that open a pull request without the block', async () => {
  const { box } = await healthy();
  const block = '<!-- adversarial-review:pre-pr -->\n';
  box.write({
    'AGENTS.md': 'Finally:\n\n    gh -R a/b pr create --fill\n',
    '.claude/skills/ship/SKILL.md': 'Run `gh pr new`.\n',
    'skills/covered/SKILL.md': `${block}gh pr create\n`,
    'skills/covered/steps/last.md': 'gh pr create\n',
    'docs/releasing.md': 'gh pr create\n',
    '.claude/settings.json': '{"permissions":{"allow":["Bash(gh pr create:*)"]}}',
  });
  const found = await problems(box);
  expect(found.match(/\S+:\d+(?= runs)/g)).toEqual(['.claude/skills/ship/SKILL.md:1', 'AGENTS.md:3']);
  expect(found).toContain('adversarial-review commands --block');
});
