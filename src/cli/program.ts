import { Command } from 'commander';
import { defineSetup } from './setup/define.js';

export async function runProgram(): Promise<void> {
  const program = new Command('adversarial-review');
  defineSetup(program);
  await program.parseAsync();
}
