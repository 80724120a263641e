import { join } from 'node:path';
import { readCachedJson } from '../../support/files.js';
import { withoutCredentials } from '../environment.js';
import { Failed } from '../failure.js';
import { parseEvents, parseObject, sum } from '../output.js';
import { keepSettings } from '../private-home.js';
import type { Adapter, Session } from '../vendor.js';
import { vendor } from './vendor.js';

const READ_ONLY = [
  ...['--available-tools=view,grep,glob', '--deny-tool=shell', '--deny-tool=write', '--deny-tool=url'],
  ...['--disallow-temp-dir', '--disable-builtin-mcps', '--no-custom-instructions', '--no-ask-user'],
  // The folder is ours, and its setting that turns hooks off counts only when it is trusted.
  ...['--no-auto-update', '--no-remote-export', '--trust-folder'],
];

const env = { COPILOT_ALLOW_ALL: undefined, COPILOT_CUSTOM_INSTRUCTIONS_DIRS: undefined };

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

/** The user's MCP servers start even when their tools are hidden, and can only be turned off by name. */
async function serversOff(session: Session): Promise<string[]> {
  const output = await session.run({ args: ['mcp', 'list', '--json'], env });
  if (output.exitCode !== 0) throw new Failed(session.crashed(output));
  const { mcpServers = {} } = parseObject<{ mcpServers?: object }>(output.stdout) ?? {};
  return Object.keys(mcpServers).map((name) => `--disable-mcp-server=${name}`);
}

export const adapter: Adapter = {
  async ask(session, { prompt }) {
    keepSettings(join(session.directory, '.github/copilot/settings.json'), { disableAllHooks: true });
    const usageFile = session.file('usage.json', '');
    const output = await session.run({
      // With `-p` it would drop stdin.
      args: [
        ...['--output-format', 'json', '--stream', 'off', ...READ_ONLY, ...(await serversOff(session))],
        ...['--usage-output-file', usageFile, ...(session.model ? [`--model=${session.model}`] : [])],
      ],
      env,
      input: prompt,
      // Its retries have no setting, and take a minute.
      watch(line) {
        const { type, data = {} } = parseObject<Event>(line) ?? {};
        if (type !== 'model.call_failure' || (data.retryAttempt ?? 0) < 2) return null;
        const { errorMessage = 'the request failed', statusCode: status } = data;
        const said = parseObject<{ message?: string }>(errorMessage)?.message ?? errorMessage;
        return session.explain(said, { status, kind: status ? undefined : 'unreachable' });
      },
    });

    const events = parseEvents<Event>(output.stdout);
    const last = (wanted: string) => events.findLast(({ type }) => type === wanted)?.data;
    const [error, answer] = [last('session.error'), last('assistant.message')];
    if (error)
      throw new Failed(session.explain(error.message ?? 'the session failed', { status: error.statusCode }));
    if (!answer || output.exitCode !== 0) throw new Failed(session.crashed(output));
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
