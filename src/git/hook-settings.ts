import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { simpleGit, type SimpleGit } from 'simple-git';
import type { Repository } from './repository.js';
import { splitOutput } from './run.js';

export interface HookSettings {
  /** Where git looks for hook files. */
  directory: string;
  /** The scope that sets `core.hooksPath`, such as `local` or `global`; null when none does. */
  scope: string | null;
  /** Whether this git runs hooks defined in its configuration. Older ones ignore them silently. */
  runsConfigHooks: boolean;
  /** The repository's own settings in the `hook` section. */
  configHooks: Map<string, string>;
}

// simple-git drops every other GIT_* variable, so settings that a caller injected are never seen:
// Gemini CLI's shell blanks core.hooksPath that way.
function open(repository: Repository): SimpleGit {
  return simpleGit({
    baseDir: repository.root,
    trimmed: true,
    allowEnvironment: ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'],
  });
}

export async function readHookSettings(repository: Repository): Promise<HookSettings> {
  const git = open(repository);
  const [named, scoped, { major, minor }, hooks] = await Promise.all([
    git.revparse(['--git-path', 'hooks']),
    git.raw(['config', '--show-scope', '--get', 'core.hooksPath']),
    git.version(),
    git.raw(['config', '--local', '--null', '--get-regexp', '^hook\\.']),
  ]);
  const entries = splitOutput(hooks, '\0').map((entry) => entry.split(/\n([^]*)/, 2) as [string, string]);
  const directory = resolve(repository.root, named);
  return {
    // .git/hooks is sometimes a link to a tracked directory.
    directory: existsSync(directory) ? realpathSync.native(directory) : directory,
    scope: scoped.split('\t')[0] || null,
    runsConfigHooks: major > 2 || minor >= 54,
    configHooks: new Map(entries),
  };
}
