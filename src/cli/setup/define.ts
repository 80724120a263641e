import type { Command } from 'commander';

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
  return setup;
}
