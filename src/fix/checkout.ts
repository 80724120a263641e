import { relative, sep } from 'node:path';
import { directoryOf, type Target } from '../change/targets.js';
import type { Project } from '../config/project.js';
import { findRepository } from '../git/repository.js';
import { isInside } from '../support/files.js';

/** Where the reviewed files are on disk. */
export interface Checkout {
  /** What the change's paths start from. */
  root: string;
  /** Where `git apply` must run: anywhere below a repository's top, it skips files without a word. */
  top: string;
  /** The way from `top` to `root`, with its slash. */
  prefix: string;
}

export async function checkoutOf({ cwd, repository }: Project, { kind, value }: Target): Promise<Checkout> {
  const root = kind === 'dir' ? directoryOf(cwd, value) : (repository?.root ?? cwd);
  if (repository && isInside(repository.root, root))
    return { root: repository.root, top: repository.root, prefix: '' };
  const top = (await findRepository(root))?.root ?? root;
  return { root, top, prefix: top === root ? '' : `${relative(top, root).replaceAll(sep, '/')}/` };
}
