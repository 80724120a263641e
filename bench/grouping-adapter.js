// Scores `groupFindings` on labelled findings. Build first.
//   node bench/grouping-adapter.js DIRECTORY
// DIRECTORY holds the benchmark's score.mjs and its data. The default export is what that scorer calls.
import { execFileSync } from 'node:child_process';
import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groupFindings } from '../dist/index.js';

export default function merge(findings) {
  const claims = findings.map(({ text, quote, ...rest }) => ({
    ...rest,
    claim: text,
    evidence: quote ?? '',
  }));
  return groupFindings(claims).map((group) => group.map(({ id }) => id));
}

const [script, directory] = process.argv.slice(1);
const self = fileURLToPath(import.meta.url);

if (script && realpathSync(script) === self) {
  if (!directory) {
    console.error('Usage: node bench/grouping-adapter.js DIRECTORY');
    process.exit(2);
  }
  for (const file of readdirSync(directory, { recursive: true }).filter((name) => name.endsWith('.jsonl'))) {
    const scorer = [join(directory, 'score.mjs'), join(directory, file), '--module', self];
    process.stdout.write(`${file}\n  ${execFileSync(process.execPath, scorer)}`);
  }
}
