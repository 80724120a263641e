import { dirname, join } from 'node:path';
import { keepSettings, lendFiles } from '../private-home.js';
import { pick, type Session } from '../vendor.js';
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

/** Gemini expands `@path` anywhere in a prompt, except in the text that follows a custom command. */
export const COMMAND = 'adversarial-review';

/**
 * Prepares the working directory and a home, and returns the environment that goes with them. That home holds the
 * user's login alone: no setting undoes their GEMINI.md or the extra directories that they let Gemini read.
 */
export function confine(session: Session): NodeJS.ProcessEnv {
  const home = join(session.scratch, 'home');
  const own = geminiSettings();
  const login = {
    ...pick(own, ['privacy', 'billing', 'modelConfigs']),
    security: { auth: own.security?.auth },
  };
  session.file('home/.gemini/settings.json', JSON.stringify(login));
  session.file(`home/.gemini/commands/${COMMAND}.toml`, 'prompt = "Your task:"');
  lendFiles(geminiHome(), join(home, '.gemini'), LOGIN_FILES);
  lendFiles(dirname(geminiHome()), home, ['.env']);
  keepSettings(join(session.directory, '.gemini/settings.json'), CONFINED);
  return {
    GEMINI_CLI_HOME: home,
    // It leaves a report there, with the prompt in it, after each error.
    TMPDIR: session.scratch,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GEMINI_CLI_IN_SHELL: undefined,
    GEMINI_WRITE_SYSTEM_MD: undefined,
    // Or a missing login becomes a question, which eats the prompt.
    NO_BROWSER: 'true',
  };
}
