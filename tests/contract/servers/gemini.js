import { eventStream, TOKENS } from './events.js';

/** The Gemini API. */
export function gemini({ text, tools, cutOff }) {
  const parts =
    tools.length > 0 ? tools.map(({ name, input }) => ({ functionCall: { name, args: input } })) : [{ text }];
  return eventStream([
    {
      candidates: [
        { content: { role: 'model', parts }, finishReason: cutOff ? 'MAX_TOKENS' : 'STOP', index: 0 },
      ],
      usageMetadata: {
        promptTokenCount: TOKENS.input + TOKENS.cached,
        cachedContentTokenCount: TOKENS.cached,
        candidatesTokenCount: TOKENS.output,
        totalTokenCount: TOKENS.input + TOKENS.cached + TOKENS.output,
      },
    },
  ]);
}
