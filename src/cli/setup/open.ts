import { openProject, type Project } from '../../config/project.js';
import { requireRepository, type Repository } from '../../git/repository.js';
import type { SetupOptions } from './define.js';

export const flagsOf = ({ reviewers, self }: SetupOptions) => ({ reviewers, self });

export async function openHere(options: SetupOptions): Promise<Project & { repository: Repository }> {
  const cwd = process.cwd();
  const repository = await requireRepository(cwd);
  return { ...(await openProject({ cwd, flags: flagsOf(options) })), repository };
}
