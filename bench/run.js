// Measures this tool beside adverse, with the same stand-in reviewers. Method: docs/benchmarks.md.
//   npm run bench -- [CASE...]
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { CASES } from './cases.js';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
if (!names.every((name) => Object.hasOwn(CASES, name))) {
  console.error(`The cases are: ${Object.keys(CASES).join(', ')}.`);
  process.exit(2);
}

const git = execFileSync('git', ['--version'], { encoding: 'utf8' }).trim();
console.log(
  `Node ${process.version}, ${git}, ${cpus().length} × ${cpus()[0].model}. The reviewers are stand-ins.\n`,
);
console.log('| Case | adversarial-review | Compared with | Result |\n|---|---|---|---|');
for (const name of names) {
  for (const row of await CASES[name]()) console.log(`| ${row.join(' | ')} |`);
}
