import { eventStream, TOKENS } from './events.js';

/** The OpenAI Responses API. */
export function responses({ text, tools, cutOff }, _body, turn) {
  const calls = tools.map(({ name, input }, index) => ({
    call_id: `call_${turn}_${index}`,
    name,
    ...(typeof input === 'string'
      ? { type: 'custom_tool_call', input }
      : { type: 'function_call', arguments: JSON.stringify(input) }),
  }));
  const message = {
    type: 'message',
    id: `msg_${turn}`,
    role: 'assistant',
    content: [{ type: 'output_text', text }],
  };
  const id = `resp_${turn}`;
  const usage = {
    input_tokens: TOKENS.input + TOKENS.cached,
    input_tokens_details: { cached_tokens: TOKENS.cached },
    output_tokens: TOKENS.output,
    total_tokens: TOKENS.input + TOKENS.cached + TOKENS.output,
  };
  return eventStream([
    { type: 'response.created', response: { id } },
    ...(calls.length > 0 ? calls : [message]).map((item) => ({ type: 'response.output_item.done', item })),
    cutOff
      ? { type: 'response.incomplete', response: { id, incomplete_details: { reason: 'max_output_tokens' } } }
      : { type: 'response.completed', response: { id, usage } },
  ]);
}
