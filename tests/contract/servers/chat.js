import { eventStream, TOKENS } from './events.js';

/** OpenAI chat completions, streamed or not. */
export function chat(
  { text, tools, cutOff, tokensRead = TOKENS.input + TOKENS.cached },
  { model, stream },
  turn,
) {
  const tool_calls = tools.map(({ name, input }, index) => ({
    index,
    id: `call_${turn}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = {
    role: 'assistant',
    ...(tools.length > 0 ? { content: null, tool_calls } : { content: text }),
  };
  const finish_reason = cutOff ? 'length' : tools.length > 0 ? 'tool_calls' : 'stop';
  const usage = {
    prompt_tokens: tokensRead,
    prompt_tokens_details: { cached_tokens: TOKENS.cached },
    completion_tokens: TOKENS.output,
    total_tokens: tokensRead + TOKENS.output,
  };
  const base = { id: `chat_${turn}`, created: 0, model, object: `chat.completion${stream ? '.chunk' : ''}` };
  if (!stream) return JSON.stringify({ ...base, choices: [{ index: 0, message, finish_reason }], usage });
  return eventStream([
    { ...base, choices: [{ index: 0, delta: message, finish_reason: null }] },
    { ...base, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    '[DONE]',
  ]);
}
