import { statSync } from 'node:fs';
import { cosmiconfigSync } from 'cosmiconfig';
import { parseDocument } from 'yaml';
import { messageOf, UserError } from '../model/errors.js';
import { packagePath } from '../package-files.js';
import { suggest } from '../support/suggest.js';
import { withPlainNewlines } from '../support/text.js';
import { isMap } from '../support/values.js';
import { findGuidelines, findYaml } from './markdown.js';
import { checkLayer, isUnset, KEYS, spellKey, type Layer } from './schema.js';

const MAX_BYTES = 1 << 20;
const ROOT = 'adversarial_review';

export interface ConfigFile {
  layer: Layer;
  guidelines: string | null;
}

/** Every scalar stays text, so that a term such as `007` or a model such as `4.10` is kept as typed. */
export function parseYaml(yaml: string, linesBefore = 0): unknown {
  const document = parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  if (!error) {
    try {
      return document.toJS();
    } catch (cause) {
      throw new UserError(`${messageOf(cause)}. Quote a value that starts with * or &, as in "*.js".`, {
        cause,
      });
    }
  }
  const line = linesBefore + yaml.slice(0, error.pos[0]).split('\n').length;
  throw new UserError(
    `line ${line} is not valid YAML: ${error.message}. Quote values that hold punctuation.`,
  );
}

export function settingsIn(text: string): Record<string, unknown> {
  if (/[\0\ufffd]/.test(text)) throw new UserError('it is not UTF-8 text. Save it as UTF-8.');
  const { start, end } = findYaml(text);
  // Text that was copied from a web page is indented with no-break spaces.
  const yaml = text.slice(start, end).replaceAll('\u00a0', ' ');
  const document = parseYaml(yaml, text.slice(0, start).split('\n').length - 1);
  if (isUnset(document)) return {};
  if (!isMap(document)) throw new UserError(`no settings found. Put them in a yaml block, under "${ROOT}:".`);
  const keys = Object.keys(document);
  const root = keys.find((key) => spellKey(key) === ROOT);
  if (root === undefined) {
    const unknown = keys.find((key) => !KEYS.some((known) => known === spellKey(key)));
    if (unknown !== undefined)
      throw new UserError(`${unknown}: no such key. ${suggest(unknown, [ROOT, ...KEYS])}`);
    return document;
  }
  const { [root]: settings, ...others } = document;
  const [stray] = Object.keys(others);
  if (stray !== undefined) throw new UserError(`${stray}: every key belongs under "${ROOT}:". Indent it.`);
  if (isUnset(settings)) return {};
  if (!isMap(settings)) throw new UserError(`${ROOT}: expected keys with values, such as "depth: quick".`);
  return settings;
}

export function parseConfig(name: string, raw: string): ConfigFile {
  const text = withPlainNewlines(raw.replace(/^\ufeff/, ''));
  try {
    return { layer: checkLayer(settingsIn(text), (key) => key), guidelines: findGuidelines(text) };
  } catch (error) {
    throw new UserError(`${name}: ${messageOf(error)}`, { cause: error });
  }
}

/**
 * Left to itself cosmiconfig runs a cloned repository's code. It is given one path and never searches; it is
 * built in a directory of ours, as it reads its own settings from the working directory; and the result is
 * wrapped, so that it never sees `$import`.
 */
export function loadConfigFile(path: string): ConfigFile {
  if (statSync(path).size > MAX_BYTES)
    throw new UserError(`${path}: larger than the limit of 1 MB. Shorten it.`);
  const cwd = process.cwd();
  process.chdir(packagePath('templates'));
  try {
    const explorer = cosmiconfigSync('adversarial-review', {
      searchPlaces: ['adversarial-review.md'],
      loaders: { '.md': (name, text) => ({ file: parseConfig(name, text) }) },
    });
    const loaded = explorer.load(path)?.config as { file: ConfigFile } | undefined;
    return loaded?.file ?? { layer: {}, guidelines: null };
  } finally {
    process.chdir(cwd);
  }
}
