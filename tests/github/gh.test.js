import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { askGh } from '../../src/github/gh.ts';
import { fetchPullRequest } from '../../src/github/pull-request.ts';
import { sandbox } from '../helpers/sandbox.js';

async function withGh(body) {
  const box = await sandbox();
  box.script(join(box.bin, 'gh'), body);
  vi.stubEnv('ADVERSARIAL_REVIEW_GH', join(box.bin, 'gh'));
  return box.repo;
}

test('gives up on a gh that hangs, even if its child holds the output open', async () => {
  const cwd = await withGh('while echo; do sleep 0.1; done & wait');
  await expect(askGh([], { cwd, seconds: 0.2 })).rejects.toThrow('did not answer');
});

test.each([
  ['exit 4', 'gh auth login'],
  ['echo "HTTP 401: Bad credentials" >&2; exit 1', 'gh auth login'],
  ['echo "HTTP 406: Sorry, the diff exceeded the maximum number of lines" >&2; exit 1', 'too large'],
  ['echo "no git remotes found" >&2; exit 1', 'no git remotes found'],
])('explains a gh that does: %s', async (body, message) => {
  const fetched = fetchPullRequest({ cwd: await withGh(body), number: 7, maxBytes: 100 });
  await expect(fetched).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
});
