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
  const [directory, scoped, { major, minor }] = await Promise.all([
    git.revparse(['--path-format=absolute', '--git-path', 'hooks']),
    git.raw(['config', '--show-scope', '--get', 'core.hooksPath']),
    git.version(),
  ]);
  return { directory, scope: scoped.split('\t')[0] || null, runsConfigHooks: major > 2 || minor >= 54 };
}

/** The repository's own settings in the `hook` section. */
export async function readConfigHooks(repository: Repository): Promise<Map<string, string>> {
  const output = await open(repository).raw(['config', '--local', '--null', '--get-regexp', '^hook\\.']);
  return new Map(
    splitOutput(output, '\0').map((entry) => {
      const [key = '', ...value] = entry.split('\n');
      return [key, value.join('\n')];
    }),
  );
}
