import { messageOf, UserError } from '../model/errors.js';
import { printable } from '../support/text.js';

async function main([command, ...rest]: string[]): Promise<void> {
  // Hooks run at every push, and gh's arguments are not ours to parse: both go round the option parser.
  if (command === 'hook') await (await import('./hook.js')).hook(rest);
  else if (command === 'pr') await (await import('./pr-create.js')).pr(rest);
  else await (await import('./program.js')).runProgram();
}

// A reader that has had enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

main(process.argv.slice(2)).catch((error: unknown) => {
  process.stderr.write(`adversarial-review: ${printable(messageOf(error))}\n`);
  process.exitCode = error instanceof UserError ? 2 : 70;
});
