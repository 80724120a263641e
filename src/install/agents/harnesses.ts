import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { UserError } from '../../model/errors.js';
import { configDirectory } from '../../support/directories.js';
import { suggest } from '../../support/suggest.js';

export const HARNESS_NAMES = ['claude', 'codex', 'gemini', 'copilot', 'opencode'] as const;
export type HarnessName = (typeof HARNESS_NAMES)[number];
export type FileKind = 'skill' | 'gemini-command' | 'opencode-command';

const HOOK_SECONDS = 540;

export interface Harness {
  /** The directory whose presence shows that the harness is in use. */
  home: string;
  /** The first is the one that `commands` prints. */
  files: [HarnessFile, ...HarnessFile[]];
  hook?: { settings: string; events: string[]; matcher: string; timeout: number };
}

export interface HarnessFile {
  kind: FileKind;
  path: string;
}

export function harnessNamed(name: string): HarnessName {
  const found = HARNESS_NAMES.find((each) => each === name);
  if (found) return found;
  throw new UserError(`Unknown harness "${name}". ${suggest(name, HARNESS_NAMES)}`);
}

/** Where each harness looks for the user's own skills, commands and hooks. */
export function harnesses(): Record<HarnessName, Harness> {
  const { env } = process;
  const claude = env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const codex = env.CODEX_HOME || join(homedir(), '.codex');
  const gemini = join(env.GEMINI_CLI_HOME || homedir(), '.gemini');
  const opencode = join(dirname(configDirectory()), 'opencode');
  const skillIn = (home: string): HarnessFile => ({
    kind: 'skill',
    path: join(home, 'skills/adversarial-review/SKILL.md'),
  });
  const sharedSkill = skillIn(join(homedir(), '.agents'));
  const beforeBash = { events: ['PreToolUse'], matcher: 'Bash', timeout: HOOK_SECONDS };
  return {
    claude: {
      home: claude,
      files: [skillIn(claude)],
      hook: { settings: join(claude, 'settings.json'), ...beforeBash },
    },
    codex: {
      home: codex,
      files: [sharedSkill],
      hook: { settings: join(codex, 'hooks.json'), ...beforeBash },
    },
    gemini: {
      home: gemini,
      files: [
        { kind: 'gemini-command', path: join(gemini, 'commands/adversarial-review.toml') },
        sharedSkill,
      ],
      hook: {
        settings: join(gemini, 'settings.json'),
        events: ['BeforeTool', 'AfterTool'],
        matcher: 'run_shell_command',
        timeout: HOOK_SECONDS * 1000,
      },
    },
    copilot: { home: env.COPILOT_HOME || join(homedir(), '.copilot'), files: [sharedSkill] },
    opencode: {
      home: opencode,
      files: [
        { kind: 'opencode-command', path: join(opencode, 'commands/adversarial-review.md') },
        sharedSkill,
      ],
    },
  };
}
