import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { Endpoint } from '../model/config.js';
import { messageOf } from '../model/errors.js';
import type { Answer, Call, Driver } from './backend.js';
import { type Advice, CUT_OFF, EMPTY, explain, Failed, kindOf } from './failure.js';
import { checkNothingWasDropped, withoutThoughts } from './served.js';
import type { Failure } from './types.js';

/** An OpenAI-compatible server. */
export function endpointDriver(name: string, { url, model, api_key_env: variable }: Endpoint): Driver {
  const advice: Advice = {
    'logged-out': variable
      ? `Check the key in ${variable}.`
      : `Name its key's variable in endpoints.${name}.api_key_env.`,
    unreachable: `Start the server, or correct endpoints.${name}.url.`,
    failed: `Check the url and the model in endpoints.${name}.`,
  };
  // Everything is given, or the client would send this server the user's OPENAI_* key and account.
  const client = new OpenAI({
    baseURL: url,
    apiKey: (variable && process.env[variable]) || 'none',
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: { ...withoutAmbientHeaders(), ...(variable ? {} : { Authorization: null }) },
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    logLevel: 'off',
  });
  let takesSchema = true;

  function diagnose(error: unknown): Failure {
    if (error instanceof Failed) return error.failure;
    if (error instanceof APIConnectionError) return explain('unreachable', `no connection to ${url}`, advice);
    const { status, headers } = error instanceof APIError ? (error as APIError) : {};
    const wait = Number(headers?.get('retry-after'));
    const said = wait ? `${messageOf(error)} (retry after ${wait} s)` : messageOf(error);
    return explain(kindOf(said, status), said, advice);
  }

  async function complete(
    { system, prompt, schema, role, signal }: Call,
    structured: boolean,
  ): Promise<Answer> {
    const json_schema = { name: role, strict: true, schema: schema as Record<string, unknown> };
    // Streamed, because Node gives up on a response that is silent for five minutes.
    const stream = await client.chat.completions.create(
      {
        model,
        messages: [
          { role: 'system', content: system },
          { role: 'user', content: prompt },
        ],
        stream: true,
        ...(structured && {
          stream_options: { include_usage: true },
          response_format: { type: 'json_schema', json_schema },
        }),
      },
      { signal },
    );
    const answer: Answer = { text: '', model, usage: null };
    let finish: string | undefined;
    for await (const { choices, usage, model: answering } of stream) {
      answer.text += choices?.[0]?.delta?.content ?? '';
      answer.model = answering || answer.model;
      finish = choices?.[0]?.finish_reason ?? finish;
      if (!usage) continue;
      const cachedTokens = usage.prompt_tokens_details?.cached_tokens ?? 0;
      const costUsd = (usage as { cost?: number }).cost ?? null;
      const [inputTokens, outputTokens] = [usage.prompt_tokens - cachedTokens, usage.completion_tokens];
      answer.usage = { inputTokens, cachedTokens, outputTokens, costUsd };
    }
    if (finish === 'length') throw new Failed(CUT_OFF);
    if (!finish || finish === 'content_filter') throw new Failed(explain('server', 'the answer broke off'));
    if (answer.usage) checkNothingWasDropped(prompt, answer.usage.inputTokens + answer.usage.cachedTokens);
    answer.text = withoutThoughts(answer.text);
    if (!answer.text) throw new Failed(EMPTY);
    return answer;
  }

  return {
    async ask(call) {
      try {
        return await complete(call, takesSchema).catch((error: unknown) => {
          // Not every server knows these two options. The prompt states the format too.
          if (!/response_format|json_schema|stream_options/.test(messageOf(error))) throw error;
          takesSchema = false;
          return complete(call, false);
        });
      } catch (error) {
        throw new Failed(diagnose(error));
      }
    },
    async status(signal) {
      const why = await client.models.list({ signal }).then(() => null, diagnose);
      // A server need not list its models.
      const problem = why && why.kind !== 'failed' ? why.reason : null;
      return { version: null, login: variable ? `API key (${variable})` : 'no key', problem };
    },
  };
}

/** The client adds the headers in this variable to every request, whichever server it is for. */
function withoutAmbientHeaders(): Record<string, null> {
  const names = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((header) => [header.trim(), null]));
}
