#!/usr/bin/env node
import { messageOf, UserError } from '../model/errors.js';

const [command, ...rest] = process.argv.slice(2);

// A reader that has had enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  // Hooks run at every push, and gh's arguments are not ours to parse: both go round the option parser.
  if (command === 'hook') await (await import('./hook.js')).hook(rest);
  else if (command === 'pr') await (await import('./pr-create.js')).pr(rest);
  else await (await import('./program.js')).runProgram();
} catch (error) {
  const { printable } = await import('../support/text.js');
  process.stderr.write(`adversarial-review: ${printable(messageOf(error))}\n`);
  process.exitCode = error instanceof UserError ? 2 : 70;
}
