import { BACKEND_NAMES } from '../backends/names.js';
import { DEFAULT_WAIT_SECONDS, type Config } from '../model/config.js';
import { UserError } from '../model/errors.js';
import { BUILTIN } from '../model/finding.js';
import type { Settings } from '../model/project.js';
import { suggest } from '../support/suggest.js';
import { userFile } from './locations.js';
import type { Layer } from './schema.js';
import type { Source } from './sources.js';

export function defaultConfig(automatic: boolean): Config {
  return {
    mode: 'on-push',
    reviewers: null,
    models: {},
    self: 'exclude',
    depth: 'standard',
    personas: [],
    timeout_minutes: 8,
    wait_seconds: null,
    budget_tokens: automatic ? 300_000 : 1_000_000,
    ignore: [],
    private_terms: [],
    private_repos: [],
    public_remotes: ['upstream'],
    review_on_commit: false,
    commands: {},
    endpoints: {},
  };
}

/** Settings that came from no file. */
export function plainSettings(config: Config): Settings {
  return {
    config,
    guidelines: null,
    files: [],
    reviewersFromProject: false,
    allowed: null,
    paths: {},
    notes: [],
  };
}

export const isPersonaFile = (persona: string): boolean => /[/\\]|\.md$/i.test(persona);

/** What of a source may be obeyed, given what lies below it. */
function trusted({ scope, name, layer: asked }: Source, below: Config, notes: string[]): Layer {
  const layer = { ...asked };
  const refuse = (key: keyof Layer, why: string) => {
    delete layer[key];
    notes.push(`${name}: ${key} is ignored, as ${why}.`);
  };
  if (scope === 'user' || scope === 'override') return layer;
  for (const key of ['commands', 'endpoints'] as const) {
    if (!Object.keys(layer[key] ?? {}).length) continue;
    if (scope === 'personal') {
      throw new UserError(
        `${name}: ${key}: no file inside a repository can define it. Move it to ${userFile()}.`,
      );
    }
    refuse(key, `only ${userFile()} can define it`);
  }
  if (scope === 'personal') return layer;
  if (layer.review_on_commit) refuse('review_on_commit', 'a project file cannot turn it on');
  if ((layer.budget_tokens ?? 0) > below.budget_tokens)
    refuse('budget_tokens', 'a project file cannot raise it');
  if ((layer.wait_seconds ?? 0) > (below.wait_seconds ?? DEFAULT_WAIT_SECONDS.terminal))
    refuse('wait_seconds', 'a project file cannot raise it');
  if (layer.public_remotes?.some((remote) => !below.public_remotes.includes(remote)))
    refuse('public_remotes', 'a project file cannot declare commits published');
  if (layer.personas?.some(isPersonaFile)) refuse('personas', 'a project file cannot name files to send');
  // What the user keeps from models stays kept from them: the last pattern that matches wins.
  if (layer.ignore) layer.ignore = [...layer.ignore, ...below.ignore];
  return layer;
}

function checkNames(config: Config, sources: Source[]): void {
  const own = [...Object.keys(config.commands), ...Object.keys(config.endpoints)];
  const reserved: string[] = [...BACKEND_NAMES, BUILTIN];
  const clash = own.find((name, index) => reserved.includes(name) || own.indexOf(name) !== index);
  if (clash) throw new UserError(`${userFile()}: the reviewer name "${clash}" is taken. Choose another.`);

  const known = [...BACKEND_NAMES, ...own];
  const check = (key: 'reviewers' | 'models', names: string[]) => {
    const wrong = names.find((name) => !known.includes(name));
    if (wrong === undefined) return;
    const source = sources.findLast(({ layer }) =>
      key === 'reviewers' ? layer.reviewers : layer.models?.[wrong],
    );
    throw new UserError(`${source?.name}: ${key}: there is no reviewer "${wrong}". ${suggest(wrong, known)}`);
  };
  check('reviewers', config.reviewers ?? []);
  check('models', Object.keys(config.models));
}

/** Merges sources, lowest first, key by key. */
export function mergeSources(sources: Source[], automatic: boolean): { config: Config; notes: string[] } {
  const notes: string[] = [];
  let config = defaultConfig(automatic);
  for (const source of sources) {
    const layer = trusted(source, config, notes);
    config = {
      ...config,
      ...layer,
      models: { ...config.models, ...layer.models },
      commands: { ...config.commands, ...layer.commands },
      endpoints: { ...config.endpoints, ...layer.endpoints },
      private_terms: [...config.private_terms, ...(layer.private_terms ?? [])],
      private_repos: [...config.private_repos, ...(layer.private_repos ?? [])],
    };
  }
  config.reviewers &&= [...new Set(config.reviewers)];
  checkNames(config, sources);
  return { config, notes };
}
