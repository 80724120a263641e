import { CUT_OFF, Failed } from '../failure.js';
import { parseEvents, parseObject } from '../output.js';
import type { Adapter } from '../vendor.js';
import { overrides, ownLogin } from './login.js';
import { sandboxFailure, workingSandbox } from './sandbox.js';
import { skillsOff } from './skills.js';
import { codexSettings } from './vendor.js';

const FEATURES_OFF = [
  ...['hooks', 'plugins', 'apps', 'memories', 'goals', 'view_image', 'image_generation', 'sleep_tool'],
  ...['shell_snapshot', 'unbounded_connection_retries'],
];

const READ_ONLY = [
  ...['--ephemeral', '--skip-git-repo-check', '--ignore-user-config', '--ignore-rules'],
  ...overrides({
    approval_policy: 'never',
    web_search: 'disabled',
    project_doc_max_bytes: 0,
    include_permissions_instructions: false,
    'agents.enabled': false,
    allow_login_shell: false,
    'shell_environment_policy.inherit': 'core',
    ...Object.fromEntries(FEATURES_OFF.map((feature) => [`features.${feature}`, false])),
    // Its default is low.
    model_reasoning_effort: 'high',
  }),
];

interface Event {
  type: string;
  message?: string;
  error?: { message: string };
  item?: { type: string; text?: string; aggregated_output?: string; exit_code?: number | null };
  usage?: { input_tokens: number; cached_input_tokens?: number; output_tokens: number };
}

export const adapter: Adapter = {
  async ask(session, { system, prompt, schema }) {
    const { args: login, env } = ownLogin();
    const args = [
      ...['exec', '--json', ...READ_ONLY, ...skillsOff(), ...(await workingSandbox(session, env)), ...login],
      ...overrides({ model_instructions_file: session.file('system.md', system) }),
      ...['--output-schema', session.file('schema.json', JSON.stringify(schema))],
      ...(session.model ? [`--model=${session.model}`] : []),
      '-',
    ];
    const output = await session.run({
      args,
      env,
      input: prompt,
      watch(line) {
        const { type, message = '' } = parseObject<Event>(line) ?? {};
        if (type !== 'error') return null;
        // It would pay for the same overlong answer five more times.
        if (message.includes('max_output_tokens')) return CUT_OFF;
        // It would wait for as long as the server asks.
        const limit = /^Reconnecting.*\((.*status: 429.*)\)$/.exec(message)?.[1];
        if (limit) return session.explain(limit);
        // Failures of the WebSocket are followed by a try over HTTPS, which may work.
        const cause =
          /^Reconnecting\.\.\. 3\/\d+ \((.*(?:status 401|high demand|Connection failed).*)\)$/.exec(message);
        return cause?.[1] && !/url: ws/.test(cause[1]) ? session.explain(cause[1]) : null;
      },
    });

    const events = parseEvents<Event>(output.stdout);
    const items = events.flatMap(({ type, item }) => (type === 'item.completed' && item ? [item] : []));
    const broken = items.find(
      (item) => item.exit_code && /^(bwrap|sandbox-exec): /.test(item.aggregated_output ?? ''),
    );
    if (broken) throw new Failed(sandboxFailure(broken.aggregated_output ?? ''));
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    if (!end) throw new Failed(session.crashed(output));
    if (end.type === 'turn.failed')
      throw new Failed(session.explain(end.error?.message ?? 'the turn failed'));
    const cachedTokens = end.usage?.cached_input_tokens ?? 0;
    return {
      text: items.findLast(({ type }) => type === 'agent_message')?.text ?? '',
      model: null,
      usage: end.usage
        ? {
            inputTokens: end.usage.input_tokens - cachedTokens,
            cachedTokens,
            outputTokens: end.usage.output_tokens,
            costUsd: null,
          }
        : null,
    };
  },

  async login(session) {
    const { args, env, provider } = ownLogin();
    await workingSandbox(session, env);
    const id = codexSettings().model_provider ?? 'openai';
    if (id !== 'openai' && !provider?.requires_openai_auth) {
      return `your provider "${id}"${provider?.env_key ? ` (${provider.env_key})` : ''}`;
    }
    // `login status` overlooks this key, which a review would use.
    if (process.env.CODEX_API_KEY) return 'API key (CODEX_API_KEY)';
    const { exitCode, stderr } = await session.run({ args: [...args, 'login', 'status'], env });
    if (exitCode !== 0) throw new Failed(session.explain('no login or key found', { kind: 'logged-out' }));
    if (stderr.includes('using ChatGPT')) return 'ChatGPT subscription';
    return stderr.includes('API key') ? 'API key (stored by codex login)' : null;
  },
};
