import * as z from 'zod/mini';
import { MODES, SELF_RULES, type Config } from '../model/config.js';
import { UserError } from '../model/errors.js';
import { DEPTHS } from '../model/report.js';
import { suggest } from '../support/suggest.js';
import { isMap } from '../support/values.js';
import { parseSwitch } from './variables.js';

export type Layer = Partial<Config>;

const tidy = <T extends z.ZodMiniType>(change: (value: unknown) => unknown, schema: T) =>
  z.pipe(z.transform(change), schema);
const whenText = (change: (text: string) => unknown) => (value: unknown) =>
  typeof value === 'string' ? change(value.trim()) : value;
const lowerCase = whenText((text) => text.toLowerCase());

function choice<const T extends readonly [string, ...string[]]>(values: T) {
  const error = (issue: { input?: unknown }) =>
    `${JSON.stringify(issue.input)} is not allowed. ${suggest(String(issue.input), values)}`;
  return tidy(
    whenText((text) => text.toLowerCase().replace(/[_ ]/g, '-')),
    z.enum(values, { error }),
  );
}

function amount(least: number, most: number) {
  const error = `expected a number from ${least} to ${most}, in digits and without a unit.`;
  return tidy(
    whenText((text) => Number(text.replace(/(?<=\d)[_, ](?=\d{3}\b)/g, ''))),
    z.number(error).check(z.gte(least, error), z.lte(most, error)),
  );
}

const text = z.string('expected text.').check(z.trim(), z.minLength(1, 'expected text, but it is empty.'));
const name = tidy(lowerCase, text);

// A comma inside a glob's braces separates nothing.
const list = <T extends z.ZodMiniType>(item: T) =>
  tidy(
    whenText((line) => line.split(/,(?![^{]*\})/).filter((part) => part.trim())),
    z.array(item, 'expected a list, such as [a, b].'),
  );

function byName<T extends z.ZodMiniType>(item: T, example: string) {
  const lowerKeys = (value: unknown) =>
    isMap(value)
      ? Object.fromEntries(Object.entries(value).map(([key, v]) => [key.toLowerCase(), v]))
      : value;
  const key = z.string().check(z.regex(/^[a-z0-9][\w.-]*$/));
  return tidy(lowerKeys, z.record(key, item, `expected plain names with values, such as ${example}.`));
}

// Each further star multiplies the time that matching can take.
const glob = text.check(
  z.refine(
    (pattern) => !/\*([^*/]+\*+){4}/.test(pattern),
    'a pattern has over four stars in one name. Use fewer.',
  ),
);

const endpoint = z.strictObject(
  {
    url: z.url({ protocol: /^https?$/, error: 'expected an http or https URL.' }),
    model: text,
    api_key_env: z.optional(text),
  },
  'expected the keys url, model and optionally api_key_env.',
);

const FIELDS = {
  mode: choice(MODES),
  reviewers: list(name),
  models: byName(text, '{copilot: gpt-5}'),
  self: choice(SELF_RULES),
  depth: choice(DEPTHS),
  personas: list(text),
  timeout_minutes: amount(0.001, 1440),
  wait_seconds: amount(0, 86_400),
  budget_tokens: amount(0, Number.MAX_SAFE_INTEGER),
  ignore: list(glob),
  private_terms: list(text),
  private_repos: list(text),
  public_remotes: list(text),
  review_on_commit: tidy(whenText(parseSwitch), z.boolean('expected true or false.')),
  commands: byName(text, '{mine: "some-cli --print"}'),
  endpoints: byName(endpoint, '{lab: {url: "http://127.0.0.1:8080/v1", model: m}}'),
} satisfies { [Key in keyof Config]: z.ZodMiniType<Config[Key]> };

export const KEYS = Object.keys(FIELDS) as (keyof Config)[];

export const spellKey = (key: string): string => key.toLowerCase().replace(/[- ]/g, '_');

export function isUnset(value: unknown): boolean {
  return (
    value === undefined || value === null || (typeof value === 'string' && /^(~|null)?$/i.test(value.trim()))
  );
}

/** Checks one source of settings. `where` names a key's place for the message. */
export function checkLayer(values: Record<string, unknown>, where: (key: string) => string): Layer {
  const layer: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(values)) {
    const key = KEYS.find((known) => known === spellKey(typed));
    if (!key) throw new UserError(`${where(typed)}: no such key. ${suggest(typed, KEYS)}`);
    if (isUnset(value)) continue;
    const result = z.safeParse(FIELDS[key], value);
    const [issue] = result.error?.issues ?? [];
    if (issue) {
      const path = issue.path.filter((step) => typeof step === 'string').map((step) => `.${step}`);
      throw new UserError(`${where(key)}${path.join('')}: ${issue.message}`);
    }
    layer[key] = result.data;
  }
  return layer;
}
