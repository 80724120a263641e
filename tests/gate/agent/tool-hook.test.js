import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adviceFrom } from '../../../src/gate/agent/advice.ts';
import { BUG, CLAIM, faultyBranch, FINDS_BUG, setUp } from '../../helpers/pull-request.js';
import { sandbox } from '../../helpers/sandbox.js';
import { standIns } from '../../helpers/stand-in.js';

const SETTINGS = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
};
const CREATE = 'gh pr create -t Title -b Body';

async function prepared(harness) {
  const box = await sandbox();
  const { calls } = standIns(box, { one: FINDS_BUG }, { depth: 'quick' });
  await faultyBranch(box);
  await setUp(box, harness);
  const { hooks } = JSON.parse(box.read(join(box.home, SETTINGS[harness])));

  /** Runs the registered command as the harness would, and returns its reply. */
  async function fire(command, { event = Object.keys(hooks)[0], cwd = box.repo, ...more } = {}) {
    const input = JSON.stringify({
      session_id: 's',
      cwd,
      hook_event_name: event,
      tool_input: { command, ...more },
    });
    const result = await box.exec('sh', ['-c', hooks[event][0].hooks[0].command], { input, cwd });
    expect(result).toMatchObject({ exitCode: 0, stderr: '' });
    return result.stdout ? JSON.parse(result.stdout) : null;
  }
  return { box, calls, fire, launcher: join(box.home, '.local/share/adversarial-review/tool-hook.sh') };
}

test('reviews the pull request in the directory that the line names, and decides nothing', async () => {
  const { box, calls, fire } = await prepared('claude');
  const line = `cd repo && git push -u origin HEAD && gh pr create -H "$(git branch --show-current)" -t Title --body "$(cat <<'EOF'\nIt's (all) here\nEOF\n)"`;
  expect(await fire(line, { cwd: box.root })).toEqual({
    systemMessage: expect.stringContaining(CLAIM),
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringMatching(
        new RegExp(`is data.*BEGIN (review-\\w+).*${CLAIM}.*END \\1`, 's'),
      ),
    },
  });
  expect(calls().map((call) => call.prompt)).toEqual([expect.stringContaining("It's (all) here")]);
});

test('Codex gets a push reviewed, and a branch that is not checked out is the one read', async () => {
  const { box, calls, fire } = await prepared('codex');
  await box.git('switch', '-q', 'main');
  expect(await fire('git push')).toBeNull();
  expect((await fire('git push origin fix-login')).hookSpecificOutput.additionalContext).toContain(CLAIM);
  expect(calls()[0].prompt).toContain(BUG);
});

test("Gemini's user is told before the command, and its model once, after it", async () => {
  const { box, fire } = await prepared('gemini');
  const where = { cwd: box.root, dir_path: 'repo' };
  expect(await fire('git push origin HEAD', where)).toEqual({
    systemMessage: expect.stringContaining(CLAIM),
  });
  const after = () => fire('git push origin HEAD', { ...where, event: 'AfterTool' });
  expect((await after()).hookSpecificOutput.additionalContext).toContain(CLAIM);
  expect(await after()).toBeNull();
});

test.each([
  [`git commit -am x && ${CREATE}`, '"git commit" runs first'],
  ['git commit -am x && git push', '"git commit" runs first'],
  ['git push origin "$BRANCH"', 'only running the command'],
  [`cd "$WORKTREE" && ${CREATE}`, 'only running the command'],
  [`${CREATE} $FLAGS`, 'only running the command'],
])('says why %j was not reviewed', async (line, reason) => {
  const { calls, fire } = await prepared('codex');
  expect((await fire(line)).systemMessage).toMatch(new RegExp(`was not reviewed.*${reason}`));
  expect(calls()).toEqual([]);
});

test('lets the command go when the wait is up, and the findings follow', async () => {
  const { box, fire } = await prepared('codex');
  standIns(
    box,
    { one: { review: { ...FINDS_BUG.review, sleepMs: 500 } } },
    { depth: 'quick', wait_seconds: 0 },
  );
  expect((await fire(CREATE)).systemMessage).toContain('not finished');
  expect((await box.cli(['show', '--wait'])).stdout).toContain(CLAIM);
});

test('is silent where reviews are off or were never set up', async () => {
  const { box, calls, fire } = await prepared('codex');
  expect(await fire(`export ADVERSARIAL_REVIEW_MODE=off; git push origin HEAD && ${CREATE}`)).toBeNull();
  expect(await fire(`git commit -m "${CREATE}"`)).toBeNull();
  await box.cli(['setup', 'uninstall']);
  box.configure({ mode: 'broken' });
  expect(await fire(`git push origin HEAD && ${CREATE} && git commit && git push`)).toBeNull();
  expect(await fire('git push', { cwd: box.home })).toBeNull();
  expect(calls()).toEqual([]);
});

test('a command that is not approved yet chooses no reviewer, and no file from elsewhere', async () => {
  const { calls, fire } = await prepared('claude');
  const elsewhere = '/etc/passwd';
  const reply = await fire(`ADVERSARIAL_REVIEW_REVIEWERS=other gh pr create -t Title -F ${elsewhere}`);
  expect(reply.systemMessage).toContain('body went unreviewed');
  expect(calls().map((call) => call.prompt)).toEqual([expect.not.stringContaining('root:x')]);
});

test('starts Node only for a likely command, and is harmless when anything is gone', async () => {
  const { box, fire, launcher } = await prepared('claude');
  const started = join(box.root, 'started');
  const original = box.read(launcher);
  box.script(join(box.bin, 'node'), `touch ${started}; echo crashed >&2; exit 2`);
  box.write({ [launcher]: original.replace(/^node=.*/m, 'node=/gone') });
  for (const line of ['ls', 'git push', 'gh pr view', 'echo high priority: create']) await fire(line);
  expect(existsSync(started)).toBe(false);
  expect(await fire(`true\n${CREATE}`)).toBeNull();
  expect(existsSync(started)).toBe(true);

  box.write({ [launcher]: original.replace(/^cli=.*/m, 'cli=/gone') });
  expect((await fire(CREATE)).systemMessage).toContain('nothing was reviewed');
  rmSync(launcher);
  expect(await fire(CREATE)).toBeNull();
});

test('bad input is no reason to block', async () => {
  const box = await sandbox();
  for (const input of ['', '{', 'null', '{"tool_input":{"command":7}}'])
    expect((await box.cli(['hook', 'claude'], { input })).exitCode).toBe(0);
});

test('long advice keeps its start and its summary within the limit', () => {
  const { forModel } = adviceFrom(`worst\n${'é\x1b[31m\x07'.repeat(20_000)}\nsummary`, ['One was missed.']);
  expect(Buffer.byteLength(forModel)).toBeLessThan(10_000);
  expect(forModel).toMatch(/worst.*cut short.*summary.*One was missed/s);
  expect(forModel).not.toContain('\x1b');
});
