import { crc32 } from 'node:zlib';
import { eventStream, TOKENS } from './events.js';

/** The Anthropic Messages API. */
export const anthropic = (...request) => eventStream(events(...request));

/** The same events in AWS's binary framing. */
export function bedrock(...request) {
  const word = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const checked = (bytes) => Buffer.concat([bytes, word(crc32(bytes))]);
  const header = (name, value) =>
    `${String.fromCharCode(name.length)}${name}\x07\0${String.fromCharCode(value.length)}${value}`;
  const headers = header(':message-type', 'event') + header(':event-type', 'chunk');
  const frames = events(...request).map((event) => {
    const body = Buffer.from(
      headers + JSON.stringify({ bytes: Buffer.from(JSON.stringify(event)).toString('base64') }),
    );
    const prelude = checked(Buffer.concat([word(body.length + 16), word(headers.length)]));
    return checked(Buffer.concat([prelude, body]));
  });
  return Buffer.concat(frames);
}

function events({ text, tools, cutOff }, { model }, turn) {
  const calls = tools.map(({ name, input }, index) => [
    { type: 'tool_use', id: `toolu_${turn}_${index}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ]);
  const prose = [
    { type: 'text', text: '' },
    { type: 'text_delta', text },
  ];
  const usage = { input_tokens: TOKENS.input, cache_read_input_tokens: TOKENS.cached, output_tokens: 1 };
  const stop_reason = cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  return [
    {
      type: 'message_start',
      message: { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    ...(calls.length > 0 ? calls : [prose]).flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: TOKENS.output } },
    { type: 'message_stop' },
  ];
}
