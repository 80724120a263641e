import { Command } from 'commander';

export async function runProgram(): Promise<void> {
  await new Command('adversarial-review').parseAsync();
}
