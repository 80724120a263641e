import { CUT_OFF, Failed, kindOf } from '../failure.js';
import { parseEvents, sum } from '../output.js';
import type { Invocation } from '../process.js';
import type { Adapter, Session } from '../vendor.js';
import { confine } from './confinement.js';

interface Event {
  type: string;
  error?: { name: string; data?: { message?: string; statusCode?: number } };
  part?: {
    text?: string;
    reason?: string;
    cost?: number;
    tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
  };
}

/** Its retries have no setting, take over a minute or as long as the server asks, and show only in its log. */
function retryWatch(session: Session): Invocation['watch'] {
  let failures = 0;
  return (line) => {
    if (line.startsWith('{"type":"step_finish"')) failures = 0;
    const said = /^timestamp=\S+ level=ERROR .* message="stream error" .* error\.error="(?:\w+: )?(.*)"/.exec(
      line,
    )?.[1];
    if (said === undefined) return null;
    const kind = kindOf(said);
    if (++failures < 3 && kind !== 'quota') return null;
    return session.explain(said, { kind: kind === 'failed' ? 'server' : kind });
  };
}

export const adapter: Adapter = {
  async ask(session, { system, prompt }) {
    const output = await session.run({
      // Without a title it would spend a model call on making one up.
      args: [
        ...['run', '--pure', '--format', 'json', '--title', 'review', '--agent', 'reviewer'],
        ...['--print-logs', '--log-level', 'ERROR', '--dir', session.directory, `--model=${session.model}`],
      ],
      env: confine(session, system),
      input: prompt,
      watch: retryWatch(session),
    });
    const events = parseEvents<Event>(output.stdout);
    const error = events.findLast(({ type }) => type === 'error')?.error;
    // A provider with no login gets only this, with no detail.
    if (error?.name === 'UnknownError') await adapter.login(session);
    if (error)
      throw new Failed(
        session.explain(error.data?.message ?? error.name, { status: error.data?.statusCode }),
      );
    // It answers an unknown flag with its help text alone.
    if (output.stderr.startsWith('opencode run [')) throw new Failed(session.explain('unknown option'));
    const steps = events.flatMap(({ type, part }) => (type === 'step_finish' && part ? [part] : []));
    if (steps.length === 0 || output.exitCode !== 0) throw new Failed(session.crashed(output));
    if (steps.at(-1)?.reason === 'length') throw new Failed(CUT_OFF);
    const lastStep = events.slice(events.findLastIndex(({ type }) => type === 'step_start') + 1);
    const tokens = steps.flatMap((step) => step.tokens ?? []);
    return {
      text: lastStep.map(({ type, part }) => (type === 'text' ? part?.text : '')).join(''),
      model: null,
      usage: {
        inputTokens: sum(tokens, ({ input, cache }) => input + cache.write),
        cachedTokens: sum(tokens, ({ cache }) => cache.read),
        outputTokens: sum(tokens, ({ output, reasoning }) => output + reasoning),
        // A model whose price it does not know costs 0.
        costUsd: sum(steps, ({ cost }) => cost) || null,
      },
    };
  },

  async login(session) {
    if (!session.model) return null;
    const [provider] = session.model.split('/');
    const { stdout } = await session.run({ args: ['models', '--pure'], env: confine(session, '') });
    if (stdout.split('\n').includes(session.model)) return `your provider "${provider}"`;
    throw new Failed(
      session.explain(`"opencode models" does not list ${session.model}`, { kind: 'logged-out' }),
    );
  },
};
