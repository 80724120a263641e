import { CUT_OFF, Failed } from '../failure.js';
import { parseEvents, parseObject } from '../output.js';
import { type Adapter, pick, type Session } from '../vendor.js';
import { claudeSettings } from './vendor.js';

const LOGIN_SETTINGS = [
  ...['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'proxyAuthHelper'],
  ...['forceLoginMethod', 'forceLoginOrgUUID', 'modelOverrides'],
];

const READ_ONLY = [
  ...['--safe-mode', '--strict-mcp-config', '--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk'],
  ...['--disable-slash-commands', '--no-session-persistence'],
];

const LONGEST_RETRY_WAIT_MS = 10_000;

interface Event {
  type: string;
  message?: { content: { type: string; text?: string }[] };
  subtype?: string;
  retry_delay_ms?: number;
  error_status?: number | null;
  is_error: boolean;
  result?: string;
  structured_output?: object;
  errors?: string[];
  stop_reason?: string;
  api_error_status?: number | null;
  total_cost_usd?: number;
  modelUsage?: Record<string, { outputTokens: number }>;
  usage?: Partial<
    Record<`${'input' | 'output' | 'cache_creation_input' | 'cache_read_input'}_tokens`, number>
  >;
}

interface Login {
  loggedIn: boolean;
  authMethod: string;
  apiProvider: string;
  apiKeySource?: string;
  subscriptionType?: string | null;
}

/** `--restricted` ignores the user's settings, so the ones that make up a login are handed back. */
function restricted(session: Session) {
  const settings = claudeSettings();
  const login = session.file('settings.json', JSON.stringify(pick(settings, LOGIN_SETTINGS)));
  return {
    args: ['--restricted', '--settings', login],
    env: {
      ...settings.env,
      // Or `@path` in a diff is replaced by that file.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_MAX_RETRIES: '3',
      // Inherited from an agent: the first breaks a subscription login, the second is that agent's choice.
      CLAUDE_CODE_SIMPLE: undefined,
      CLAUDE_CODE_EFFORT_LEVEL: undefined,
    },
  };
}

/** An answer that hit the output limit is continued in a further message, and `result` holds only that one. */
function wholeAnswer(events: Event[]): string {
  const blocks = events.flatMap(({ type, message }) =>
    type === 'assistant' ? (message?.content ?? []) : [],
  );
  const last = blocks.slice(blocks.findLastIndex(({ type }) => type === 'tool_use') + 1);
  return last.map(({ text }) => text).join('');
}

export const adapter: Adapter = {
  // No --json-schema: it resends the whole prompt for one bad field, where we keep the other findings.
  async ask(session, { system, prompt }) {
    const { args, env } = restricted(session);
    args.push(...READ_ONLY, '--system-prompt-file', session.file('system.md', system));
    if (session.model) args.push(`--model=${session.model}`);
    // It would take a prompt that starts with a slash for a command.
    const input = prompt.replace(/^(?=\s*\/)/, 'Your task:\n');
    const output = await session.run({
      args: ['-p', '--output-format', 'stream-json', '--verbose', ...args],
      env,
      input,
      watch(line) {
        const { subtype, retry_delay_ms: wait = 0, error_status: status } = parseObject<Event>(line) ?? {};
        if (subtype !== 'api_retry' || wait <= LONGEST_RETRY_WAIT_MS) return null;
        return session.explain(`status ${status}, retry after ${Math.round(wait / 1000)} s`);
      },
    });

    const events = parseEvents<Event>(output.stdout);
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) throw new Failed(session.crashed(output));
    const said = result.result ?? result.errors?.join(' ') ?? '';
    if (result.stop_reason === 'max_tokens' || (result.is_error && /output token maximum/.test(said))) {
      throw new Failed(CUT_OFF);
    }
    if (result.is_error) throw new Failed(session.explain(said, { status: result.api_error_status }));
    const { usage, modelUsage = {} } = result;
    return {
      text: result.structured_output ? JSON.stringify(result.structured_output) : wholeAnswer(events) || said,
      model:
        Object.entries(modelUsage).sort(([, a], [, b]) => b.outputTokens - a.outputTokens)[0]?.[0] ?? null,
      usage: usage
        ? {
            inputTokens: (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
            cachedTokens: usage.cache_read_input_tokens ?? 0,
            outputTokens: usage.output_tokens ?? 0,
            costUsd: result.total_cost_usd ?? null,
          }
        : null,
    };
  },

  async login(session) {
    const { args, env } = restricted(session);
    const output = await session.run({ args: [...args, 'auth', 'status'], env });
    const status = parseObject<Login>(output.stdout);
    if (!status && output.exitCode !== 0) throw new Failed(session.crashed(output));
    if (status?.loggedIn === false)
      throw new Failed(session.explain('no login or key found', { kind: 'logged-out' }));
    if (!status?.loggedIn) return null;
    if (status.apiProvider !== 'firstParty') return `cloud account (${status.apiProvider})`;
    if (status.apiKeySource) return `API key (${status.apiKeySource})`;
    return status.authMethod === 'claude.ai'
      ? `Claude subscription${status.subscriptionType ? ` (${status.subscriptionType})` : ''}`
      : status.authMethod.replaceAll('_', ' ');
  },
};
