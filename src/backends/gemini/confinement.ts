import { join } from 'node:path';
import { keepSettings, lendFiles, privateHome } from '../private-home.js';
import { pick } from '../vendor.js';
import { geminiHome, geminiSettings } from './vendor.js';

const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', '.env'];

const CONFINED = {
  // The policy file says the same, but is ignored without a word if it cannot be read.
  tools: { core: ['read_file', 'grep_search', 'glob', 'list_directory'] },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  experimental: { enableAgents: false },
  // The search would rewrite a decorator such as `@Component` into the path of a file.
  context: { includeDirectoryTree: false, fileFiltering: { enableRecursiveFileSearch: false } },
  advanced: { ignoreLocalEnv: true },
  general: { maxAttempts: 2 },
};

/**
 * Prepares the working directory, and returns the environment that goes with it. The home holds the user's login
 * alone: no setting undoes their GEMINI.md or the extra directories that they let Gemini read.
 */
export function confine(directory: string): NodeJS.ProcessEnv {
  const home = privateHome('gemini', geminiHome());
  const own = geminiSettings();
  lendFiles(geminiHome(), join(home, '.gemini'), LOGIN_FILES);
  lendFiles(join(geminiHome(), '..'), home, ['.env']);
  keepSettings(join(home, '.gemini/settings.json'), {
    ...pick(own, ['privacy', 'billing', 'modelConfigs']),
    security: { auth: own.security?.auth },
    general: { sessionRetention: { enabled: true, maxAge: '1d' } },
  });
  keepSettings(join(directory, '.gemini/settings.json'), CONFINED);
  return {
    GEMINI_CLI_HOME: home,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GEMINI_CLI_IN_SHELL: undefined,
    GEMINI_WRITE_SYSTEM_MD: undefined,
    // Or a missing login becomes a question, which eats the prompt.
    NO_BROWSER: 'true',
  };
}
