// The first match wins: a distilled model is named after its teacher first and its base second.
const FAMILIES: [string, RegExp][] = [
  ['deepseek', /deepseek/],
  ['anthropic', /claude|\b(opus|opusplan|sonnet|haiku)\b/],
  ['google', /gemini|gemma/],
  ['qwen', /qwen|\bqwq\b/],
  ['openai', /gpt|codex|^o\d\b/],
  ['mistral', /mistral|mixtral|codestral|devstral|magistral|ministral/],
  ['meta', /llama/],
  ['xai', /grok/],
  ['moonshot', /kimi/],
  ['zhipu', /\bglm/],
  ['microsoft', /^phi/],
];

/** Who made a model, going by its name. A prefix such as `ollama/` names the host, not the maker. */
export function familyOf(model: string | null | undefined): string | null {
  const name = model?.toLowerCase().split('/').at(-1) ?? '';
  return FAMILIES.find(([, pattern]) => pattern.test(name))?.[0] ?? null;
}
