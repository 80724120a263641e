import { BACKEND_NAMES } from '../backends/names.js';
import type { Config } from '../model/config.js';
import type { Settings } from '../model/project.js';
import { readInstallation, type Installation } from '../store/installation.js';
import { mergeSources } from './merge.js';
import { openPlace, type Place } from './place.js';
import { fileSources, overrideSources, type Source } from './sources.js';

export type Project = Settings & Place;

export interface SettingsOptions {
  /** Configuration keys that the command line sets. */
  flags?: Record<string, unknown>;
  /** True for a review that a hook started. */
  automatic?: boolean;
  /** For someone else's change: take the project file from this revision, or from nowhere if null. */
  projectRevision?: string | null;
}

// For these, the model's name decides which vendor gets the code.
const ROUTED_BY_MODEL = ['opencode', 'ollama'];

function allowedReviewers(config: Config, sources: Source[], installation: Installation | null): string[] {
  const accepted = installation?.accepted ?? {};
  const chooser = sources.findLast(({ layer }) => layer.reviewers);
  const ownChoice = chooser && chooser.scope !== 'project';
  const builtIn = BACKEND_NAMES.filter((name) => {
    const modelSource = sources.findLast(({ layer }) => layer.models?.[name]);
    if (ROUTED_BY_MODEL.includes(name) && modelSource?.scope === 'project') {
      return accepted[name] === config.models[name];
    }
    return ownChoice || name in accepted;
  });
  const chosenBefore = sources.flatMap(({ scope, layer }) =>
    scope === 'project' ? [] : (layer.reviewers ?? []),
  );
  const own = Object.keys({ ...config.commands, ...config.endpoints });
  return [...builtIn, ...own.filter((name) => ownChoice || name in accepted || chosenBefore.includes(name))];
}

export async function loadProject(place: Place, options: SettingsOptions = {}): Promise<Project> {
  const { flags = {}, automatic = false, projectRevision } = options;
  const files = await fileSources(place.repository, place.repository?.root ?? place.cwd, projectRevision);
  const sources = [...files, ...overrideSources(flags)];
  const { config, notes } = mergeSources(sources, automatic);
  const installation = readInstallation(place.stateDir);
  return {
    ...place,
    config,
    notes,
    guidelines:
      files.findLast(({ scope, guidelines }) => scope === 'project' && guidelines)?.guidelines ?? null,
    files: files.flatMap(({ scope, name }) => (scope === 'override' ? [] : [{ scope, path: name }])),
    reviewersFromProject: sources.findLast(({ layer }) => layer.reviewers)?.scope === 'project',
    allowed: automatic ? allowedReviewers(config, sources, installation) : null,
    paths: installation?.paths ?? {},
  };
}

export async function openProject(options: { cwd: string } & SettingsOptions): Promise<Project> {
  return loadProject(await openPlace(options.cwd), options);
}
