import { Command, CommanderError } from 'commander';
import { packageText } from '../package-files.js';
import { flagsOf, OUTPUT_FLAGS, PANEL_FLAGS, TARGET_FLAGS, withFlags } from './options.js';
import { defineSetup } from './setup/define.js';

function defineProgram(): Command {
  const { version, description } = JSON.parse(packageText('package.json')) as Record<string, string>;
  const program = new Command('adversarial-review')
    .description(description ?? '')
    .version(version ?? '')
    .exitOverride()
    .addHelpText('after', '\nExample:\n  adversarial-review setup && git push');

  function command(usage: string, summary: string, example: string): Command {
    return program
      .command(usage)
      .description(summary)
      .addHelpText('after', `\nExample:\n  adversarial-review ${example}`);
  }

  defineSetup(program);

  command('detect', 'list the reviewers on this machine, without calling a model', 'detect --json')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => (await import('./detect.js')).detect(options));

  withFlags(
    command(
      'run',
      'review a branch, uncommitted work, a patch or a PR',
      'run --target uncommitted --depth quick',
    ),
    TARGET_FLAGS,
    PANEL_FLAGS,
    OUTPUT_FLAGS,
  ).action(async (_, self: Command) => (await import('./run.js')).run(flagsOf(self)));

  withFlags(
    command('show [id]', 'print the latest report, or one finding with its debate', 'show --wait'),
    OUTPUT_FLAGS,
  )
    .option('--wait', 'first wait for reviews that are still running')
    .option('--repo-dir <dir>', 'the repository (default: the current directory)')
    .action(async (id: string | undefined, _, self: Command) =>
      (await import('./show.js')).show(id, flagsOf(self)),
    );

  command('dismiss <id>', 'hide a finding for good', 'dismiss a1b2c3 --reason "checked by the caller"')
    .option('--reason <text>', 'why it does not matter')
    .option('--undo', 'show it again')
    .action(async (id: string, options: object) => (await import('./dismiss.js')).dismiss(id, options));

  withFlags(
    command('fix', 'turn upheld findings into a reviewed patch', 'fix --fixer codex --apply'),
    [
      ['--apply', 'write the patch to the working tree; nothing is staged or committed'],
      ['--fixer <name>', 'who edits (default: the first reviewer); the others judge'],
      ['--max-iterations <n>', 'how often to edit and review again (default: 3)'],
      ['--patch <file>', 'also write the patch there'],
    ],
    TARGET_FLAGS,
    PANEL_FLAGS,
    OUTPUT_FLAGS,
  ).action(async (_, self: Command) => (await import('./fix.js')).fix(flagsOf(self)));

  command('stats', "print each reviewer's cost and track record", 'stats --json')
    .option('--format <format>', 'text or json (default: text on a terminal, else json)')
    .option('--json', 'the same as --format json')
    .option('--repo-dir <dir>', 'the repository (default: the current directory)')
    .action(async (options: object) => (await import('./stats.js')).stats(options));

  command('personas', 'list the personas', 'personas').action(async () =>
    (await import('./personas.js')).personas(),
  );

  withFlags(
    command(
      'prompt [answers...]',
      "print a step's prompt, for an agent's own subagents",
      'prompt --role critique auditor.json adversary.json',
    ),
    TARGET_FLAGS,
  )
    .option('--role <role>', 'review (default), critique or defend')
    .option('--persona <name>', 'the persona of a review')
    .action(async (files: string[], options: { role?: string }, self: Command) => {
      const { role } = options;
      await (await import('./prompt.js')).prompt(files, { ...flagsOf<object>(self), role });
    });

  withFlags(
    command(
      'synthesize <answers...>',
      "turn subagents' answer files into a report",
      'synthesize auditor.json adversary.json critic.json',
    ),
    TARGET_FLAGS,
    OUTPUT_FLAGS,
  ).action(async (files: string[], _, self: Command) =>
    (await import('./synthesize.js')).synthesize(files, flagsOf(self)),
  );

  // Listed only: main.ts runs it, so that gh's arguments arrive untouched.
  command('pr create', 'review, then run "gh pr create" with the same arguments', 'pr create --fill');

  command('commands', "print a coding agent's skill or command file", 'commands --harness claude')
    .option('--harness <name>', 'claude, codex, gemini, copilot or opencode')
    .option('--block', 'print the pre-PR block for AGENTS.md and other skills instead')
    .action(async (options: { harness?: string; block?: boolean }) =>
      (await import('./commands.js')).commands(options),
    );

  return program;
}

export async function runProgram(): Promise<void> {
  try {
    await defineProgram().parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}
