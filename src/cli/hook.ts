import { readFileSync } from 'node:fs';
import type { HookedHarness } from '../gate/agent/tool-hook.js';
import { EXIT_STOP, UserError } from '../model/errors.js';

async function prePush([remote = '', url = remote]: string[]): Promise<void> {
  const { reviewPush } = await import('../gate/push.js');
  const refs = readFileSync(0, 'utf8');
  const { stop } = await reviewPush({ cwd: process.cwd(), remote, url, refs });
  // Whatever is still under way past a deadline must not hold the push.
  process.stderr.write('', () => process.exit(stop ? EXIT_STOP : 0));
}

async function toolHook(harness: HookedHarness): Promise<void> {
  const reply = await (await import('../gate/agent/tool-hook.js')).answerToolCall(harness);
  process.stdout.write(reply, () => process.exit(0));
}

const EVENTS: Record<string, (args: string[]) => Promise<void>> = {
  'pre-push': prePush,
  'post-commit': async () => (await import('../gate/commit.js')).reviewCommit(process.cwd()).catch(() => {}),
  gh: async (args) => (await import('./pr-create.js')).ghHook(args),
  claude: () => toolHook('claude'),
  codex: () => toolHook('codex'),
  gemini: () => toolHook('gemini'),
  worker: async () => (await import('../gate/worker.js')).work(),
};

export async function hook([event = '', ...args]: string[]): Promise<void> {
  const handle = Object.hasOwn(EVENTS, event) ? EVENTS[event] : undefined;
  if (!handle)
    throw new UserError(`hook: installed hooks call this, with one of: ${Object.keys(EVENTS).join(', ')}.`);
  await handle(args);
}
