import { VENDOR_NAMES } from '../backends/names.js';
import { findBackend } from '../backends/registry.js';
import { loadProject, type Project } from '../config/project.js';
import { readInstallation, writeInstallation } from '../store/installation.js';

async function findPrograms(project: Project): Promise<Record<string, string>> {
  const backends = await Promise.all(VENDOR_NAMES.map((name) => findBackend(name, project)));
  return Object.fromEntries(backends.flatMap(({ name, path }) => (path ? [[name, path]] : [])));
}

/**
 * Writes the installation record. Reviewers that the user chose, or has installed when nobody names any, are
 * accepted. `accepts` decides on those that a file from the clone names or reroutes.
 */
export async function recordInstallation(
  project: Project,
  flags: Record<string, unknown>,
  accepts: (names: string[]) => Promise<boolean>,
): Promise<{ accepted: string[]; refused: string[] }> {
  const { config, stateDir } = project;
  const paths = await findPrograms(project);
  const names = config.reviewers ?? Object.keys(paths);
  const own = (await loadProject(project, { flags, projectRevision: null })).config;
  const earlier = readInstallation(stateDir)?.accepted ?? {};
  const accepted: Record<string, string | null> = {};
  for (const name of names) {
    if (Object.hasOwn(earlier, name)) accepted[name] = earlier[name] ?? null;
    else if (!project.reviewersFromProject || own.reviewers?.includes(name))
      accepted[name] = own.models[name] ?? null;
  }
  writeInstallation(stateDir, { version: 1, accepted, paths });

  // The trust rules themselves say who is still barred.
  const { allowed } = await loadProject(project, { flags, automatic: true });
  const refused = names.filter((name) => !allowed?.includes(name));
  if (!refused.length || !(await accepts(refused)))
    return { accepted: names.filter((name) => !refused.includes(name)), refused };
  for (const name of refused) accepted[name] = config.models[name] ?? null;
  writeInstallation(stateDir, { version: 1, accepted, paths });
  return { accepted: names, refused: [] };
}
