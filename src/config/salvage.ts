import { join } from 'node:path';
import type { Config } from '../model/config.js';
import { attempt } from '../support/attempt.js';
import { readText } from '../support/files.js';
import { settingsIn } from './file.js';
import { PERSONAL_FILES, PROJECT_FILES, userFile } from './locations.js';
import { defaultConfig } from './merge.js';
import type { Place } from './place.js';
import { checkLayer, spellKey } from './schema.js';
import { variable } from './variables.js';

/** The defaults, with whatever can still be read of `mode` and `private_terms`: a typo elsewhere lifts neither. */
export function salvageConfig({ repository, cwd }: Place): Config {
  const config = defaultConfig(true);
  function take(values: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(values)) {
      if (!['mode', 'private_terms'].includes(spellKey(key))) continue;
      attempt(() => {
        const { mode = config.mode, private_terms = [] } = checkLayer({ [key]: value }, String);
        Object.assign(config, { mode, private_terms: [...config.private_terms, ...private_terms] });
      });
    }
  }
  const root = repository?.root ?? cwd;
  const under = (directory: string, names: readonly string[]) =>
    names.toReversed().map((name) => join(directory, name));
  const paths = [
    userFile(),
    ...under(root, PROJECT_FILES),
    ...under(repository?.mainRoot ?? root, PERSONAL_FILES),
    ...under(root, PERSONAL_FILES),
  ];
  for (const path of paths) attempt(() => take(settingsIn(readText(path) ?? '')));
  take({ mode: variable('mode'), private_terms: variable('private_terms') });
  return config;
}
