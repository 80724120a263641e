import { realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VENDORS } from '../vendors.js';
import { FINDING, scene } from './scene.js';

const LIMIT_MS = 40_000;

const refusal = (status, type, message, headers) => ({
  status,
  headers,
  body: { type: 'error', error: { type, code: type, message } },
});

const TOO_LONG = {
  claude: 'prompt is too long: 1200000 tokens > 1000000 maximum',
  gemini: 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).',
  other:
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 200000 tokens.",
};

async function expectFailure({ review }, reason, status = 'unavailable') {
  const report = await review();
  expect(report).toMatchObject({
    outcome: 'not-reviewed',
    reviewer: { status, reason: expect.stringMatching(reason) },
  });
  expect(report.reviewer.ms).toBeLessThan(LIMIT_MS);
}

/** Starts the real CLI through a script, which may add to its arguments. */
function wrap(box, name, added = '') {
  const path = join(box.bin, name);
  const real = realpathSync(path);
  rmSync(path);
  box.script(path, `exec "${real}" "$@" ${added}`);
}

describe.for(VENDORS)('%s', (name) => {
  test('logged out', async () => {
    const it = await scene(name, [refusal(401, 'authentication_error', 'No key was given.')], {
      loggedIn: false,
    });
    // These two would send their request without a key.
    it.home({ '.codex/config.toml': `openai_base_url = "${it.server.url}/v1"` });
    if (name === 'opencode')
      it.box.configure({ reviewers: [name], models: { opencode: 'anthropic/claude-sonnet-5' } });
    await expectFailure(it, /^not logged in: .*To log in: /);
    // Copilot has no way to check a login without a model call.
    expect((await it.probe()).available).toBe(name === 'copilot');
  });

  test('401', async () => {
    await expectFailure(
      await scene(name, [refusal(401, 'authentication_error', 'Bad key.')]),
      /^not logged in: .*To log in: /,
    );
  });

  test('quota, and a rest after it', async () => {
    const it = await scene(name, [
      refusal(429, 'rate_limit_error', 'Rate limit reached.', { 'retry-after': '50' }),
    ]);
    await expectFailure(it, /^quota or rate limit reached: .*Resting until/);
    const before = it.server.requests.length;
    await expectFailure(it, /Resting until/);
    expect(it.server.requests).toHaveLength(before);
  });

  test('500', async () => {
    await expectFailure(await scene(name, [refusal(500, 'api_error', 'It broke.')]), /^server error: /);
  });

  test('unreachable', async () => {
    const it = await scene(name);
    it.server.close();
    await expectFailure(it, /^unreachable: /);
  });

  test('too long', async () => {
    const step = refusal(400, 'context_length_exceeded', TOO_LONG[name] ?? TOO_LONG.other);
    await expectFailure(await scene(name, [step]), /^prompt too long: /, 'error');
  });

  test('one server error is retried', async () => {
    const { review } = await scene(name, [refusal(500, 'api_error', 'It broke.'), FINDING]);
    expect(await review()).toMatchObject({ outcome: 'findings' });
  });

  test('a flag that it does not know', async () => {
    const it = await scene(name);
    wrap(it.box, name, name === 'codex' ? '$([ "$1" = exec ] && echo --gone)' : '--gone');
    await expectFailure(it, /^incompatible version: .*npm install -g /);
    expect(it.server.calls).toEqual([]);
  });
});

test("codex works behind a version manager's shim", async () => {
  const { box, review } = await scene('codex');
  wrap(box, 'codex');
  expect(await review()).toMatchObject({ outcome: 'findings' });
});

test('codex is not asked when its sandbox cannot start', async () => {
  const it = await scene('codex');
  const real = realpathSync(join(it.box.bin, 'codex'));
  rmSync(join(it.box.bin, 'codex'));
  // In a user namespace of its own that may have no children, as on a machine that forbids them.
  const forbid = 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$0" "$@"';
  it.box.script(join(it.box.bin, 'codex'), `exec unshare -r sh -c '${forbid}' "${real}" "$@"`);
  await expectFailure(it, /^its sandbox cannot start: .*user namespaces/);
  expect(it.server.calls).toEqual([]);
});
