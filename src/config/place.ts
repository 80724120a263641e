import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findRepository, stateDirectory, type Repository } from '../git/repository.js';
import { UserError } from '../model/errors.js';
import { cacheDirectory } from '../support/directories.js';
import { digest } from '../support/text.js';

/** A directory that we were started in, and where its records live. */
export interface Place {
  cwd: string;
  repository: Repository | null;
  stateDir: string;
}

export async function openPlace(directory: string, { inherit = false } = {}): Promise<Place> {
  const cwd = resolve(directory);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${cwd} is not a directory. Check the path.`);
  }
  const repository = await findRepository(cwd, { inherit });
  const stateDir = repository
    ? stateDirectory(repository)
    : join(cacheDirectory(), 'directories', digest(cwd));
  return { cwd, repository, stateDir };
}
