import { listPersonas, personasDirectory } from '../review/personas.js';
import { printable } from '../support/text.js';
import { print } from './output.js';

export function personas(): void {
  const entries = listPersonas().map(({ name, text }) => `${name}\n${text.replace(/^/gm, '  ')}\n`);
  print(
    printable(
      `${entries.join('\n')}\nAdd your own as ${personasDirectory()}/NAME.md, or give --personas a file's path.`,
    ),
  );
}
