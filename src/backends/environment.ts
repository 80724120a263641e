import { delimiter, dirname, isAbsolute } from 'node:path';

const WITHHELD = [
  // Inside a hook these point every git command at the user's repository.
  /^GIT_/,
  /^ADVERSARIAL_REVIEW_/,
  // These give away where the real checkout is, and some CLIs trust them over their working directory.
  /^(_|PWD|OLDPWD|INIT_CWD|PROJECT_CWD|GITHUB_WORKSPACE|DIRENV_\w+|\w+_PROJECT_DIR|GEMINI_CWD|npm_\w+)$/,
  // A line back into the agent or editor that started us.
  /^(CLAUDE_CODE_MESSAGING_\w+|CLAUDE_CODE_SSE_PORT|GEMINI_CLI_IDE_\w+)$/,
];

/** PATH without its relative entries, which would find programs that came with the repository. */
export function searchPath(): string[] {
  return (process.env.PATH ?? '/usr/bin:/bin').split(delimiter).filter(isAbsolute);
}

/** The environment of a reviewer's process. An undefined value in `changes` removes that variable. */
export function reviewerEnvironment(changes: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.some((rule) => rule.test(name)));
  // Editors run hooks with a bare PATH, and CLIs from npm look there for Node.
  const PATH = [...searchPath(), dirname(process.execPath)].join(delimiter);
  return { ...Object.fromEntries(inherited), PATH, ...changes };
}

/** Text without the value of any key, token or password in the environment. Servers echo them in errors. */
export function withoutCredentials(text: string): string {
  return Object.entries(process.env)
    .filter(([name, value = '']) => /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 8)
    .reduce((masked, [name, value = '']) => masked.replaceAll(value, () => `$${name}`), text)
    .replace(/\/\/[^\s/@]+@/g, '//');
}
