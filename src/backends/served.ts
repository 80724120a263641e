import { explain, Failed } from './failure.js';

// Checks on what a model server returns, with no CLI in between.

/** Code runs at three or four characters to a token. No tokeniser gets near this many. */
const MOST_CHARACTERS_PER_TOKEN = 10;
/** The smallest context in use is 2,048 tokens, and an overflow is cut to half of it. */
const FEWEST_TOKENS_KEPT = 1000;

/** Some servers cut an oversized prompt and answer as if all were well. Their token count gives it away. */
export function checkNothingWasDropped(prompt: string, tokensRead: number): void {
  const characters = prompt.replace(/(.)\1{3,}/gs, '$1').length;
  if (tokensRead >= FEWEST_TOKENS_KEPT && tokensRead * MOST_CHARACTERS_PER_TOKEN < characters) {
    throw new Failed(explain('too-long', `the server read only ${tokensRead} tokens of it`));
  }
}

/** Reasoning models may think aloud first, and a draft in their thoughts is not the answer. */
export function withoutThoughts(text: string): string {
  return text.replace(/^\s*<think>.*?(<\/think>|$)/s, '').trim();
}
