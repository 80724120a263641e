import { expect, test } from 'vitest';
import { BUG, CLAIM, faultyBranch, FINDS_BUG, setUp } from '../helpers/pull-request.js';
import { standIns } from '../helpers/stand-in.js';
import { gitHubSandbox } from './github/sandbox.js';
import { modelServer } from './servers/model-server.js';
import { installVendor } from './vendors.js';

const PUSH = 'git push -u origin HEAD';
const CREATE = `gh pr create --title "Expire tokens" --body "$(cat <<'EOF'\nAs agreed.\nEOF\n)"`;
const SKILL_STEP = 'Pick the scope';

const AGENTS = {
  claude: {
    args: (prompt) => ['-p', prompt, '--permission-mode', 'default', '--allowedTools', 'Bash'],
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  codex: {
    // Trust is otherwise given in Codex's interactive /hooks screen.
    args: (prompt) => ['exec', '--dangerously-bypass-hook-trust', '-s', 'danger-full-access', prompt],
    shell: (cmd) => ({
      name: 'exec',
      input: `text(await tools.exec_command(${JSON.stringify({ cmd, login: false, yield_time_ms: 30_000 })}))`,
    }),
  },
  gemini: {
    args: (prompt) => ['-p', prompt, '-m', 'pro', '--skip-trust', '--approval-mode', 'yolo'],
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  },
};

/** The real CLI, which is also a configured reviewer, with a model that makes one shell call and stops. */
async function prepared(name, command) {
  const box = await gitHubSandbox();
  const { args, shell } = AGENTS[name];
  const server = await modelServer([...(command ? [{ tools: [shell(command)] }] : []), { text: 'Done.' }]);
  installVendor(box, name, server.url);
  const { calls } = standIns(box, { one: FINDS_BUG }, { reviewers: [name, 'one'], depth: 'quick' });
  await faultyBranch(box);
  return {
    box,
    server,
    calls,
    start: (prompt = 'Publish it.') => box.exec(name, args(prompt), { reject: true }),
  };
}

test.each(['claude', 'codex'])(
  '%s opens a pull request, triggers the review and is left out of it',
  async (name) => {
    const { box, server, calls, start } = await prepared(name, CREATE);
    await box.push();
    await setUp(box, name);
    await start();
    expect(box.github.pulls).toMatchObject([{ title: 'Expire tokens', body: 'As agreed.' }]);
    expect(calls().map(({ prompt }) => prompt.includes(BUG) && prompt.includes('As agreed.'))).toEqual([
      true,
    ]);
    expect(server.calls).toHaveLength(2);
    expect(server.calls[1].raw).toContain(CLAIM);
    expect(server.calls[1].raw).toMatch(new RegExp(`${name}[^\\\\]*self`));
  },
);

test.each(['gemini', 'codex'])("%s's push is reviewed once, by someone else", async (name) => {
  const { box, server, calls, start } = await prepared(name, PUSH);
  await setUp(box, name);
  await start();
  expect(await box.git('--git-dir', box.hosted, 'rev-parse', 'fix-login')).toBe(
    await box.git('rev-parse', 'HEAD'),
  );
  expect(calls()).toHaveLength(1);
  expect(server.calls).toHaveLength(2);
  expect(server.calls[1].raw).toMatch(new RegExp(`BEGIN review-.*${CLAIM}`));
});

test("the hook reviews from outside Codex's sandbox, which has no network", async () => {
  const { box, server, calls } = await prepared('codex', PUSH);
  await setUp(box, 'codex');
  await box.exec('codex', [
    'exec',
    '--dangerously-bypass-hook-trust',
    '-s',
    'workspace-write',
    'Publish it.',
  ]);
  expect(calls()).toHaveLength(1);
  expect(server.calls[1].raw).toContain(CLAIM);
  expect(await box.git('--git-dir', box.hosted, 'branch', '--list', 'fix-login')).toBe('');
});

test('the hook approves nothing: Claude Code still refuses a command that is not allowed', async () => {
  const { box, server } = await prepared('claude', CREATE);
  await box.push();
  await setUp(box, 'claude');
  await box.exec('claude', ['-p', 'Publish it.', '--permission-mode', 'default'], { reject: true });
  expect(server.calls[1].raw).toContain(CLAIM);
  expect(box.github.pulls).toEqual([]);
});

test.each([
  ['claude', '/adversarial-review staged only'],
  ['codex', '$adversarial-review staged only'],
  ['gemini', '/adversarial-review staged only'],
])('%s loads the skill for "%s"', async (name, prompt) => {
  const { box, server, start } = await prepared(name);
  await setUp(box, name);
  await start(prompt);
  expect(server.calls.at(-1).raw).toContain(SKILL_STEP);
  expect(server.calls.at(-1).raw).toContain('staged only');
});
