import type { Command } from 'commander';
import type { AgentsOptions } from './agents.js';

export function defineSetup(program: Command): Command {
  const setup = program.command('setup').description('set this repository up');
  setup
    .command('install')
    .description("add this repository's hooks")
    .option('--yes', 'ask nothing')
    .option('--no-gh', 'leave out the gh shim')
    .action(async () => (await import('./install.js')).install());
  setup
    .command('uninstall')
    .description('remove them')
    .action(async () => (await import('./uninstall.js')).uninstall());
  setup
    .command('agents')
    .description('write the skill, command and tool hook of each coding agent, under your home')
    .option('--harness <names>', 'these instead of those found: claude,codex,gemini,copilot,opencode')
    .option('--sandbox-exclusion', "let adversarial-review run outside Claude Code's sandbox")
    .option('--no-sandbox-exclusion', 'do not offer that')
    .option('--remove', 'take out what this command added')
    .action(async (options: AgentsOptions) => (await import('./agents.js')).setupAgents(options));
  return setup;
}
