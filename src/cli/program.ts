import { Command } from 'commander';
import { defineSetup } from './setup/define.js';

export async function runProgram(): Promise<void> {
  const program = new Command('adversarial-review');
  defineSetup(program);
  program
    .command('commands')
    .description("print a coding agent's skill or command file")
    .option('--harness <name>', 'claude, codex, gemini, copilot or opencode')
    .option('--block', 'print the pre-PR block for AGENTS.md and other skills instead')
    .action(async (options: { harness?: string; block?: boolean }) =>
      (await import('./commands.js')).commands(options),
    );
  await program.parseAsync();
}
