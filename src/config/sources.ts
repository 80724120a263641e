import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import { fileAt, isTracked } from '../git/queries.js';
import { messageOf, UserError } from '../model/errors.js';
import type { Scope } from '../model/project.js';
import { isInside } from '../support/files.js';
import { loadConfigFile, parseConfig, parseYaml, type ConfigFile } from './file.js';
import { PERSONAL_FILES, PROJECT_FILES, userFile } from './locations.js';
import { checkLayer, KEYS } from './schema.js';
import { variable, variableName } from './variables.js';

export interface Source extends ConfigFile {
  scope: Scope | 'override';
  /** A file's path, or what to call the source. */
  name: string;
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function inCheckout(root: string, relative: string, scope: Scope): Source {
  const name = join(root, relative);
  if (scope === 'project' && !isInside(realpathSync(root), realpathSync(name))) {
    throw new UserError(
      `${name}: it is a link to a file outside the repository. Replace it with a plain file.`,
    );
  }
  return { scope, name, ...loadConfigFile(name) };
}

async function personalSources(repository: Repository | null, root: string): Promise<Source[]> {
  const roots = new Set([repository?.mainRoot ?? root, root]);
  const found = [...roots].flatMap((checkout) =>
    PERSONAL_FILES.toReversed()
      .filter((relative) => isFile(join(checkout, relative)))
      .map((relative) => ({ checkout, relative })),
  );
  const sources = [];
  for (const { checkout, relative } of found) {
    // Asking about the first segment also catches a directory that is a tracked link or a submodule.
    const cloned = !repository || (await isTracked(repository, checkout, relative.split('/')[0] ?? relative));
    sources.push(inCheckout(checkout, relative, cloned ? 'project' : 'personal'));
  }
  return sources;
}

async function projectSourcesAt(repository: Repository | null, revision: string | null): Promise<Source[]> {
  const sources: Source[] = [];
  for (const relative of PROJECT_FILES.toReversed()) {
    const text = repository && revision && (await fileAt(repository, revision, relative));
    const name = `${revision}:${relative}`;
    if (text) sources.push({ scope: 'project', name, ...parseConfig(name, text) });
  }
  return sources;
}

/**
 * The configuration files, lowest first. With `projectRevision`, nothing that the checked-out commit brought
 * is read: the project file comes from that revision, or from nowhere if it is null.
 */
export async function fileSources(
  repository: Repository | null,
  root: string,
  projectRevision?: string | null,
): Promise<Source[]> {
  const user: Source[] = isFile(userFile())
    ? [{ scope: 'user', name: userFile(), ...loadConfigFile(userFile()) }]
    : [];
  const local = await personalSources(repository, root);
  const project =
    projectRevision === undefined
      ? [
          ...PROJECT_FILES.toReversed()
            .filter((relative) => join(root, relative) !== userFile() && isFile(join(root, relative)))
            .map((relative) => inCheckout(root, relative, 'project')),
          ...local.filter((source) => source.scope === 'project'),
        ]
      : await projectSourcesAt(repository, projectRevision);
  return [...user, ...project, ...local.filter((source) => source.scope === 'personal')];
}

function variableValue(key: string, text: string): unknown {
  if (key === 'models' && /^[\w.-]+=/.test(text)) {
    return Object.fromEntries(
      text.split(',').map((pair) => pair.trim().split(/=(.*)/, 2) as [string, string]),
    );
  }
  try {
    return /^\s*(\[.*\]|\{.*:.*\})\s*$/s.test(text) ? parseYaml(text) : text;
  } catch (error) {
    throw new UserError(`${variableName(key)}: ${messageOf(error)}`);
  }
}

export function overrideSources(flags: Record<string, unknown>): Source[] {
  const variables = Object.fromEntries(KEYS.map((key) => [key, variableValue(key, variable(key) ?? '')]));
  const flagName = (key: string) => `--${key === 'timeout_minutes' ? 'timeout' : key}`;
  return [
    {
      scope: 'override',
      name: 'the environment',
      guidelines: null,
      layer: checkLayer(variables, variableName),
    },
    { scope: 'override', name: 'the command line', guidelines: null, layer: checkLayer(flags, flagName) },
  ];
}
