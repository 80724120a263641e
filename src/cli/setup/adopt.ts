import { join } from 'node:path';
import { BACKEND_NAMES } from '../../backends/names.js';
import { PROJECT_FILES } from '../../config/locations.js';
import { describeSettings, withSettings, writeConfigFile } from '../../install/config-files.js';
import { shown } from '../../install/site.js';
import type { Config } from '../../model/config.js';
import { UserError } from '../../model/errors.js';
import { template } from '../../package-files.js';
import { readText } from '../../support/files.js';
import type { SetupOptions } from './define.js';
import { canAsk, confirm, say } from './dialogue.js';
import { openHere } from './open.js';

export async function adopt(options: SetupOptions): Promise<void> {
  const { config, repository } = await openHere(options);
  if (repository.bare)
    throw new UserError('A bare repository has no files to commit. Run this in a checkout.');
  const paths = PROJECT_FILES.map((name) => join(repository.root, name));
  const path =
    paths.find((candidate) => readText(candidate) !== null) ?? join(repository.root, PROJECT_FILES[0]);
  const name = shown(repository, path);

  // Only these are copied. Terms, paths and models can be private, and teammates lack your commands and endpoints.
  const reviewers = config.reviewers?.filter((reviewer) => BACKEND_NAMES.includes(reviewer)) ?? [];
  const values: Partial<Config> = {
    mode: config.mode,
    ...(reviewers.length && { reviewers }),
    depth: config.depth,
  };
  const summary = describeSettings(values);

  const before = readText(path);
  const after = withSettings(before ?? template('install/project.md'), values);
  if (after === before) return say(`${name} already has these settings (${summary}).`);
  if (before !== null && !options.yes) {
    if (!canAsk(options)) throw new UserError(`${name} exists. Give --yes to set ${summary} in it.`);
    if (!(await confirm(options, `Set ${summary} in ${name}?`))) return say(`Left ${name} as it is.`);
  }
  writeConfigFile(path, after);

  const own = config.reviewers?.filter((reviewer) => !reviewers.includes(reviewer)) ?? [];
  say(`Wrote ${name} (${summary}).`);
  if (own.length) say(`Left out ${own.join(', ')}, which only your own configuration defines.`);
  say('Commit it. Each teammate then runs "adversarial-review setup" and accepts the reviewers.');
}
