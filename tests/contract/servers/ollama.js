import { TOKENS } from './events.js';

/** Ollama's own chat API, which streams JSON Lines. */
export function ollama({ text, cutOff, tokensRead = TOKENS.input }, { model }) {
  const counts = { prompt_eval_count: tokensRead, eval_count: TOKENS.output };
  const message = (content) => ({ model, message: { role: 'assistant', content }, done: false });
  return [
    message(text.slice(0, 5)),
    message(text.slice(5)),
    { ...message(''), done: true, done_reason: cutOff ? 'length' : 'stop', ...counts },
  ]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
}
