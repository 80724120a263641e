import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { messageOf } from '../../model/errors.js';
import { digest, printable } from '../../support/text.js';
import { adviceFrom } from './advice.js';
import { holdAdvice, takeAdvice } from './held-advice.js';

export type HookedHarness = 'claude' | 'codex' | 'gemini';

interface ToolCall {
  session_id?: string;
  cwd?: string;
  hook_event_name?: string;
  tool_input?: { command?: unknown; dir_path?: string };
}

/** A reply holds no decision: the harness's own rules say whether the command runs. */
interface Reply {
  systemMessage?: string;
  hookSpecificOutput?: { hookEventName: string; additionalContext: string };
}

async function replyTo(harness: HookedHarness, call: ToolCall): Promise<Reply | null> {
  const { command, dir_path } = call.tool_input ?? {};
  if (typeof command !== 'string') return null;
  const cwd = resolve(call.cwd ?? '.', dir_path ?? '.');
  const key = digest(call.session_id ?? '', cwd, command);
  if (harness === 'gemini') {
    const held = takeAdvice(key);
    if (call.hook_event_name === 'AfterTool')
      return held ? { hookSpecificOutput: { hookEventName: 'AfterTool', additionalContext: held } } : null;
  }

  // Codex and Gemini set none of their usual markers for a hook.
  process.env.ADVERSARIAL_REVIEW_HARNESS = harness;
  const { reviewCommandLine } = await import('./review-line.js');
  let printed = '';
  const output = (text: string) => void (printed += text);
  // Gemini's shell switches git hooks off, and in Codex's sandbox they have no network.
  const missed = await reviewCommandLine({ command, cwd, reviewPushes: harness !== 'claude', output });
  const advice = adviceFrom(printed, missed);
  if (!advice) return null;
  if (harness === 'gemini') {
    holdAdvice(key, advice.forModel);
    return { systemMessage: advice.forUser };
  }
  return {
    systemMessage: advice.forUser,
    hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: advice.forModel },
  };
}

/** Answers a harness that is about to run a shell command. It never fails: exit 2 would block the command. */
export async function answerToolCall(harness: HookedHarness): Promise<string> {
  const reply = await json(process.stdin)
    .then((call) => replyTo(harness, call as ToolCall))
    .catch((error) => ({
      systemMessage: `adversarial-review: not reviewed: ${printable(messageOf(error))}`,
    }));
  return reply ? `${JSON.stringify(reply)}\n` : '';
}
