import { readCachedJson } from '../../support/files.js';
import { withoutCredentials } from '../environment.js';
import { CUT_OFF, Failed } from '../failure.js';
import { parseEvents, parseObject, sum } from '../output.js';
import type { Adapter } from '../vendor.js';
import { confine } from './confinement.js';
import { vendor } from './vendor.js';

interface Event {
  type: string;
  data?: {
    content?: string;
    model?: string;
    message?: string;
    errorMessage?: string;
    statusCode?: number;
    retryAttempt?: number;
  };
}

interface UsageFile {
  modelMetrics?: Record<
    string,
    { usage: { inputTokens: number; outputTokens: number; cacheReadTokens: number } }
  >;
}

/** It has the model continue an answer that hit the output limit, and then prints only the continuation. */
function lostItsStart(events: Event[], answer: string): boolean {
  const kinds = events
    .map(({ type }) => type)
    .filter((type) => /^assistant\.(turn_start|message)$/.test(type));
  const silentTurn = kinds.at(-3) === 'assistant.turn_start' && kinds.at(-2) === 'assistant.turn_start';
  return silentTurn && !parseObject(answer.replace(/^\s*```\w*|```\s*$/g, ''));
}

export const adapter: Adapter = {
  async ask(session, { prompt }) {
    const { args, env } = await confine(session);
    const usageFile = session.file('usage.json', '');
    const output = await session.run({
      // With `-p` it would drop stdin.
      args: [
        ...['--output-format', 'json', '--stream', 'off', ...args],
        ...['--usage-output-file', usageFile, ...(session.model ? [`--model=${session.model}`] : [])],
      ],
      env,
      input: prompt,
      // Its retries have no setting, and wait for as long as the server asks.
      watch(line) {
        const { type, data = {} } = parseObject<Event>(line) ?? {};
        if (type !== 'model.call_failure') return null;
        const { errorMessage = 'the request failed', statusCode: status, retryAttempt = 0 } = data;
        if (status !== 429 && retryAttempt < 2) return null;
        return session.explain(errorMessage, { status, kind: status ? undefined : 'unreachable' });
      },
    });

    const events = parseEvents<Event>(output.stdout);
    const last = (wanted: string) => events.findLast(({ type }) => type === wanted)?.data;
    const [error, answer] = [last('session.error'), last('assistant.message')];
    if (error)
      throw new Failed(session.explain(error.message ?? 'the session failed', { status: error.statusCode }));
    if (!answer || output.exitCode !== 0) throw new Failed(session.crashed(output));
    if (lostItsStart(events, answer.content ?? '')) throw new Failed(CUT_OFF);
    const counts = Object.values(readCachedJson<UsageFile>(usageFile)?.modelMetrics ?? {}).map(
      ({ usage }) => usage,
    );
    const cachedTokens = sum(counts, ({ cacheReadTokens }) => cacheReadTokens);
    const inputTokens = sum(counts, ({ inputTokens }) => inputTokens) - cachedTokens;
    const outputTokens = sum(counts, ({ outputTokens }) => outputTokens);
    return {
      text: answer.content ?? '',
      model: answer.model ?? null,
      usage: counts.length > 0 ? { inputTokens, cachedTokens, outputTokens, costUsd: null } : null,
    };
  },

  // It has no command that checks a login, so this only tells which one it would try.
  login() {
    const provider = process.env.COPILOT_PROVIDER_BASE_URL;
    const token = vendor.keyVariables.find((name) => /GITHUB|GH/.test(name) && process.env[name]);
    if (provider) return Promise.resolve(`your provider at ${withoutCredentials(provider)}`);
    return Promise.resolve(`Copilot plan (${token ?? 'stored login, not checked'})`);
  },
};
