import { packagePath } from '../../package-files.js';
import { EMPTY, Failed } from '../failure.js';
import { parseObject, sum } from '../output.js';
import type { Output } from '../process.js';
import type { Adapter } from '../vendor.js';
import { COMMAND, confine } from './confinement.js';
import { geminiSettings } from './vendor.js';

const EXIT_NO_LOGIN = 41;

// Not `--approval-mode plan`: without a terminal, a model that leaves that mode may run anything.
const READ_ONLY = [
  ...['--approval-mode', 'default', '--policy', packagePath('templates/reviewers/gemini-policy.toml')],
  ...['-e', 'none', '--allowed-mcp-server-names', 'none'],
];

const LOGINS: Record<string, string> = {
  'oauth-personal': 'Google account',
  'gemini-api-key': 'Gemini API key',
  'vertex-ai': 'cloud account (vertex)',
};

interface ModelStatistics {
  roles?: { main?: object };
  tokens?: { prompt: number; cached: number; candidates: number; thoughts: number };
}

interface Result {
  response?: string;
  stats?: { models?: Record<string, ModelStatistics> };
  error?: { type?: string; message: string; code?: number };
}

/** An answer is all of stdout. An error is the last thing on stderr, after stack traces. */
function resultOf({ stdout, stderr }: Output): Result | null {
  const lastObject = (text: string) => parseObject<Result>(text.slice(text.lastIndexOf('\n{\n') + 1));
  return lastObject(stdout) ?? lastObject(stderr);
}

export const adapter: Adapter = {
  async ask(session, { system, prompt }) {
    const output = await session.run({
      // Its default model, `auto`, costs a further call to choose one.
      args: ['-p', 'Answer now.', '-o', 'json', `--model=${session.model ?? 'pro'}`, ...READ_ONLY],
      env: { ...confine(session), GEMINI_SYSTEM_MD: session.file('system.md', system) },
      input: `/${COMMAND}\n${prompt}`,
    });
    const result = resultOf(output);
    const kind = output.exitCode === EXIT_NO_LOGIN ? 'logged-out' : undefined;
    if (result?.error?.type === 'INVALID_STREAM') throw new Failed(EMPTY);
    if (result?.error)
      throw new Failed(session.explain(result.error.message, { status: result.error.code, kind }));
    if (!result || output.exitCode !== 0) throw new Failed(session.crashed(output));
    const models = Object.entries(result.stats?.models ?? {});
    if (!result.response && models.length === 0) {
      throw new Failed(session.explain('it does not fit the context window, so nothing was sent'));
    }
    const tokens = models.flatMap(([, { tokens }]) => tokens ?? []);
    return {
      text: result.response ?? '',
      model: models.findLast(([, { roles }]) => roles?.main)?.[0] ?? null,
      usage:
        tokens.length > 0
          ? {
              inputTokens: sum(tokens, ({ prompt, cached }) => prompt - cached),
              cachedTokens: sum(tokens, ({ cached }) => cached),
              outputTokens: sum(tokens, ({ candidates, thoughts }) => candidates + thoughts),
              costUsd: null,
            }
          : null,
    };
  },

  async login(session) {
    // With nothing on stdin it checks its login, then gives up for want of a prompt.
    const { exitCode } = await session.run({ args: READ_ONLY, env: confine(session) });
    if (exitCode === EXIT_NO_LOGIN)
      throw new Failed(session.explain('no login or key found', { kind: 'logged-out' }));
    const { GOOGLE_GENAI_USE_GCA: account, GOOGLE_GENAI_USE_VERTEXAI: vertex } = process.env;
    const implied =
      account === 'true' ? 'oauth-personal' : vertex === 'true' ? 'vertex-ai' : 'gemini-api-key';
    const type = geminiSettings().security?.auth?.selectedType ?? implied;
    return LOGINS[type] ?? type;
  },
};
