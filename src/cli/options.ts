import { Option, type Command } from 'commander';
import { switchVariable, variable } from '../config/variables.js';
import { SEVERITIES } from '../model/finding.js';
import { FORMATS } from '../model/report.js';

type Flag = [flags: string, description: string];

export const TARGET_FLAGS: Flag[] = [
  [
    '--target <target>',
    'branch (default), uncommitted, staged, commit:REV, commit:A..B, diff:FILE, pr:N or dir:PATH',
  ],
  ['--base <ref>', 'what a branch is compared with (default: the main branch)'],
  ['--repo-dir <dir>', 'the repository (default: the current directory)'],
  ['--title <text>', 'the PR title'],
  ['--body <text>', 'the PR body'],
  ['--body-file <file>', 'read the PR body from a file; - is stdin'],
  ['--prompt <file>', 'replace the review instructions'],
  ['--security', 'mask and report advisory ids, and review whatever the mode'],
  ['--allow-tracker-checkout', 'review a checkout that private_repos lists'],
  ['--allow-private', 'send a PR of a private repository without asking'],
];

export const PANEL_FLAGS: Flag[] = [
  ['--reviewers <a,b>', 'who reviews'],
  ['--agent <command>', 'review with a command that reads stdin and answers on stdout'],
  ['--personas <a,b>', 'auditor, adversary, pragmatist, or your own'],
  ['--depth <depth>', 'quick, standard or deep'],
  ['--timeout <minutes>', 'the time limit of each call'],
  ['--include-self', "let the running agent's own model review"],
  ['--no-cache', 'read everything again'],
  ['--dry-run', 'show who would get exactly what, and call no one'],
  ['--save-artifacts <dir>', 'write every prompt and answer there'],
];

export const OUTPUT_FLAGS: Flag[] = [
  ['--format <format>', `${FORMATS.join(', ')} (default: text on a terminal, else json)`],
  ['--out <file>', 'also write a report, in the format of its extension; repeatable'],
  ['--fail-on <severity>', `exit 1 at ${SEVERITIES.join(', ')} or above; 3 if the review is incomplete`],
  ['--verbose', 'also show what is folded away'],
];

// Their variables belong to the configuration, which names the variable in its messages.
const CONFIGURATION_KEYS = ['reviewers', 'personas', 'depth', 'agent'];

export function withFlags(command: Command, ...groups: Flag[][]): Command {
  for (const [flags, description] of groups.flat()) {
    const option = new Option(flags, description);
    // To commander, --no-cache would be the opposite of a --cache.
    option.negate = false;
    if (option.name() === 'out') option.argParser((file, earlier?: string[]) => [...(earlier ?? []), file]);
    command.addOption(option);
  }
  return command;
}

/** A command's flags, each falling back on its `ADVERSARIAL_REVIEW_<NAME>` variable. */
export function flagsOf<Flags>(command: Command): Flags {
  const flags = command.opts<Record<string, unknown>>();
  for (const option of command.options) {
    const name = option.attributeName();
    const replaced =
      (name === 'bodyFile' && command.getOptionValueSource('body') === 'cli') ||
      CONFIGURATION_KEYS.includes(name);
    if (replaced) continue;
    flags[name] ??= option.required
      ? name === 'out'
        ? variable(name)?.split(',')
        : variable(name)
      : switchVariable(name);
  }
  return flags as Flags;
}
