import { expect, test } from 'vitest';
import { CLI } from '../../helpers/sandbox.js';
import { VENDORS } from '../vendors.js';
import { scene, textsOf } from './scene.js';
import { TOOLS } from './tool-calls.js';

const AS_AGENT = {
  claude: ['-p', '--allowedTools', 'Bash'],
  codex: ['exec', '-s', 'workspace-write', '-'],
  gemini: ['--skip-trust', '--approval-mode', 'yolo', '-m', 'pro', '-p', 'Go.'],
  copilot: ['--allow-all-tools', '--allow-all-paths'],
  opencode: ['run', '--title', 'agent'],
};

/** Has the real CLI, as a coding agent, run our command in its shell. Returns what its model was then shown. */
async function runByAgent(name, args, prepare) {
  // Codex starts a login shell, which resets PATH.
  const call = () => ({
    tools: [TOOLS[name].shell(`PATH=${box.env.PATH} ${process.execPath} ${CLI} ${args}`)],
  });
  const { box, server } = await scene(name, [call, { text: 'Done.' }]);
  prepare?.(box);
  const { exitCode, all } = await box.exec(name, AS_AGENT[name], { input: 'Run the review.' });
  expect(exitCode, all).toBe(0);
  expect(server.calls).toHaveLength(2);
  return textsOf(server.calls[1].body).join('\n');
}

test.for(VENDORS)('%s is recognised as self in its own shell, and is not asked', async (name) => {
  expect(await runByAgent(name, 'run --format text')).toMatch(
    new RegExp(`The only reviewer left \\(${name}\\) is self`),
  );
});

test("inside codex's sandbox the lack of a network is reported at once", async () => {
  const withClaude = (box) => {
    box.script(`${box.bin}/claude`, 'sleep 600');
    box.configure({ reviewers: ['claude'] });
  };
  expect(await runByAgent('codex', 'run --format text', withClaude)).toContain(
    "no network inside Codex's sandbox",
  );
});
