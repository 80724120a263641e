import type { Command } from 'commander';
import { UserError } from '../../model/errors.js';
import type { AgentsOptions } from './agents.js';

export interface SetupOptions {
  yes?: boolean;
  reviewers?: string;
  self?: string;
  gh?: boolean;
  editProfile?: boolean;
  globalHooks?: boolean;
}

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  adversarial-review ${line}`).join('\n')}`;

const withReviewers = (command: Command) =>
  command.option('--reviewers <names>', 'the reviewers, separated by commas');

const withSelf = (command: Command) =>
  command.option(
    '--self <rule>',
    "whether an agent's own model reviews its work: exclude, fallback or include",
  );

const withInstallFlags = (command: Command) =>
  command
    .option('-y, --yes', "ask nothing; accept the project's reviewers and a line in the team's hook file")
    .option('--no-gh', 'do not review before "gh pr create" in this repository')
    .option('--edit-profile', 'put the gh shim on PATH in your shell profile')
    .option('--global-hooks', 'allow a line in a hooks directory that other repositories use too');

async function refuseStep(step: string, setup: Command): Promise<never> {
  const { suggest } = await import('../../support/suggest.js');
  const steps = setup.commands.map((command) => command.name());
  throw new UserError(`There is no "setup ${step}". ${suggest(step, steps)}`);
}

export function defineSetup(program: Command): Command {
  // Otherwise `setup` would take the flags that it shares with its subcommands.
  const setup = program.enablePositionalOptions().command('setup').enablePositionalOptions();
  withInstallFlags(withSelf(withReviewers(setup)))
    .description('choose reviewers if there is no configuration, then install the hooks')
    .usage('[options] [command]')
    .argument('[command]')
    .addHelpText('after', examples('setup', 'setup --yes --reviewers codex,gemini'))
    .hook('preSubcommand', (_, step) => {
      for (const [key, value] of Object.entries(setup.opts())) step.setOptionValue(key, value);
    })
    .action(async (step: string | undefined, options: SetupOptions) =>
      step === undefined ? (await import('./setup.js')).setup(options) : refuseStep(step, setup),
    );

  withSelf(withReviewers(setup.command('config')))
    .description('choose reviewers, and write them to your personal file')
    .option('-y, --yes', 'ask nothing; take the reviewers that are ready')
    .addHelpText('after', examples('setup config', 'setup config --reviewers claude --self fallback'))
    .action(async (options: SetupOptions) => (await import('./config.js')).config(options));

  withInstallFlags(withReviewers(setup.command('install')))
    .description("add this repository's git hooks and the gh shim")
    .addHelpText('after', examples('setup install', 'setup install --yes --no-gh'))
    .action(async (options: SetupOptions) => (await import('./install.js')).install(options));

  setup
    .command('uninstall')
    .description('remove what "setup install" added; configuration, dismissals and history stay')
    .option('-y, --yes', 'ask nothing; also remove a line that you added and have since committed')
    .addHelpText('after', examples('setup uninstall'))
    .action(async (options: SetupOptions) => (await import('./uninstall.js')).uninstall(options));

  setup
    .command('agents')
    .description('write the skill, command and tool hook of each coding agent, under your home')
    .option('--harness <names>', 'these instead of those found: claude,codex,gemini,copilot,opencode')
    .option('--sandbox-exclusion', "let adversarial-review run outside Claude Code's sandbox")
    .option('--no-sandbox-exclusion', 'do not offer that')
    .option('--remove', 'take out what this command added')
    .addHelpText('after', examples('setup agents', 'setup agents --harness claude --sandbox-exclusion'))
    .action(async (options: AgentsOptions) => (await import('./agents.js')).setupAgents(options));

  withReviewers(setup.command('adopt'))
    .description('write a project default for the team to commit')
    .option('-y, --yes', 'ask nothing; update a project file that exists')
    .addHelpText('after', examples('setup adopt', 'setup adopt --reviewers codex,gemini'))
    .action(async (options: SetupOptions) => (await import('./adopt.js')).adopt(options));

  setup
    .command('verify')
    .description('name what is broken and the command that mends it; exit 1 if anything is')
    .addHelpText('after', examples('setup verify'))
    .action(async () => (await import('./verify.js')).verify());

  return setup;
}
