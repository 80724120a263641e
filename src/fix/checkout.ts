import { directoryOf, type Target } from '../change/targets.js';
import type { Project } from '../config/project.js';
import { isInside } from '../support/files.js';

/** The directory that the change's paths start from, and so where `git apply` must run. */
export function rootOf({ cwd, repository }: Project, { kind, value }: Target): string {
  const directory = kind === 'dir' ? directoryOf(cwd, value) : (repository?.root ?? cwd);
  return repository && isInside(repository.root, directory) ? repository.root : directory;
}
