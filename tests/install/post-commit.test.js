import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { configText, sandbox } from '../helpers/sandbox.js';
import { recordingPackage } from './installed.js';

const commit = (box, env) => box.exec('git', ['commit', '--allow-empty', '-m', 'More'], { env });

test('a commit starts Node only once review_on_commit is on, and does not wait for it', async () => {
  const box = await sandbox();
  const tool = recordingPackage(box);
  await tool.setup(['install']);
  box.write({ 'adversarial-review.local.md': 'depth: quick\n# review_on_commit: true\n' });
  await commit(box);
  box.write({ 'adversarial-review.local.md': 'review_on_commit: yes' });
  await commit(box, { ADVERSARIAL_REVIEW_REVIEW_ON_COMMIT: '0' });

  await commit(box, { RECORDER_HANGS: '1' });
  await vi.waitUntil(() => tool.calls().length, 20_000);
  const [call, ...others] = tool.calls();
  expect(others).toEqual([]);
  expect(call).toMatchObject({ args: ['hook', 'post-commit'], env: { RECORDER_HANGS: '1' } });
  expect(process.kill(call.pid)).toBe(true);

  box.write({ 'adversarial-review.local.md': null });
  await commit(box, { ADVERSARIAL_REVIEW_REVIEW_ON_COMMIT: '1' });
  box.configure({ review_on_commit: true });
  await commit(box);
  await vi.waitUntil(() => tool.calls().length === 3, 20_000);
});

test('another post-commit hook is left alone until the setting is on, which verify notices', async () => {
  const box = await sandbox();
  const tool = recordingPackage(box);
  const hook = join(box.repo, '.git/hooks/post-commit');
  box.script(hook, 'echo theirs');
  await tool.setup(['install']);
  expect(box.read(hook)).toContain('echo theirs');

  box.write({ 'adversarial-review.local.md': configText({ review_on_commit: true }) });
  expect((await tool.setup(['verify'])).stdout).toMatch(/problem +review_on_commit is on.*setup install/);
  await tool.setup(['install']);
  expect((await commit(box)).all).toContain('theirs');
  await vi.waitUntil(() => tool.calls().length === 1, 20_000);
});
