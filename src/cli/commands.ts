import { HARNESS_NAMES, harnesses, harnessNamed } from '../install/agents/harnesses.js';
import { harnessFileText, prePullRequestBlock } from '../install/agents/texts.js';
import { UserError } from '../model/errors.js';

export function commands({ harness, block }: { harness?: string; block?: boolean }): void {
  if (!harness === !block)
    throw new UserError(`Give either --harness ${HARNESS_NAMES.join('|')} or --block.`);
  const file = harness && harnesses()[harnessNamed(harness)].files[0];
  process.stdout.write(file ? harnessFileText(file.kind) : prePullRequestBlock());
  if (file && process.stderr.isTTY) process.stderr.write(`\n"setup agents" writes this to ${file.path}\n`);
}
