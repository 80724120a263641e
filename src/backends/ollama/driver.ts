import { type ChatRequest, type ChatResponse, Ollama } from 'ollama/browser';
import { messageOf } from '../../model/errors.js';
import type { Answer, Call, Driver } from '../backend.js';
import { type Advice, CUT_OFF, EMPTY, explain, Failed, kindOf } from '../failure.js';
import { checkNothingWasDropped, withoutThoughts } from '../served.js';
import type { Failure } from '../types.js';

const ANSWER_TOKENS = 4096;
const SMALLEST_CONTEXT = 16_384;

export function ollamaDriver(host: string, model: string): Driver {
  const advice: Advice = {
    missing: `To download it: ollama pull ${model}`,
    'logged-out': 'To log in: ollama signin',
    unreachable: 'To start it: ollama serve',
  };
  const connect = (signal: AbortSignal) =>
    new Ollama({ host, fetch: (url, options) => fetch(url, { ...options, signal }) });
  let context = SMALLEST_CONTEXT;

  function diagnose(error: unknown): Failure {
    if (error instanceof Failed) return error.failure;
    const status = (error as { status_code?: number }).status_code;
    const kind = status === 404 ? 'missing' : kindOf(messageOf(error), status);
    return explain(kind, kind === 'unreachable' ? `no connection to ${host}` : messageOf(error), advice);
  }

  async function chat({ system, prompt, schema, signal }: Call): Promise<Answer> {
    const client = connect(signal);
    const { model_info: about } = await client.show({ model });
    const trained = Number(
      Object.entries(about ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1],
    );
    const needed = Math.ceil(Buffer.byteLength(system + prompt) / 3);
    if (needed > trained) {
      throw new Failed(explain('too-long', `about ${needed} tokens, and ${model} takes ${trained}`));
    }
    // Each new size reloads the model, so it only grows, and by doubling.
    while (context < needed + ANSWER_TOKENS) context *= 2;
    const size = Math.min(context, trained || context);
    const request: ChatRequest & { stream: true; truncate: boolean; shift: boolean } = {
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: prompt },
      ],
      format: schema,
      stream: true,
      // By default Ollama drops the start of a prompt that does not fit, and says nothing.
      truncate: false,
      shift: false,
      options: { num_ctx: size, temperature: 0 },
    };
    let text = '';
    let last: ChatResponse | undefined;
    for await (last of await client.chat(request)) text += last.message?.content ?? '';
    if (last?.done_reason === 'length') throw new Failed(CUT_OFF);
    const [inputTokens, outputTokens] = [last?.prompt_eval_count ?? 0, last?.eval_count ?? 0];
    checkNothingWasDropped(prompt, inputTokens);
    // Older servers ignore `truncate`, and cut a prompt to the context's size or to half of it.
    if ([size, size / 2].some((cut) => Math.abs(inputTokens - cut) <= 8)) {
      throw new Failed(explain('too-long', `the server cut it to ${inputTokens} tokens`));
    }
    text = withoutThoughts(text);
    if (!text) throw new Failed(EMPTY);
    return { text, model, usage: { inputTokens, cachedTokens: 0, outputTokens, costUsd: null } };
  }

  return {
    ask: (call) => chat(call).catch((error: unknown) => Promise.reject(new Failed(diagnose(error)))),
    async status(signal) {
      const client = connect(signal);
      let version: string | null = null;
      try {
        ({ version } = await client.version());
        const remote = model && ((await client.show({ model })) as { remote_host?: string }).remote_host;
        return {
          version,
          login: remote ? `Ollama account: this model runs at ${remote}` : `none: runs at ${host}`,
          problem: null,
        };
      } catch (error) {
        return { version, login: null, problem: diagnose(error).reason };
      }
    },
  };
}
