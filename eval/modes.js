// The three ways to run the evaluation. Each takes the cases and the flags for the command.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, exitIfInterrupted, isolated, scratchDirectory } from '../scripts/scratch-repository.js';
import { checkOut } from './cases.js';
import { costs, describeCase, figures, oneLine, table, whyIncomplete } from './summary.js';

const scratch = scratchDirectory();

/** Each use gets a new repository, so that no run inherits another's ledger or open findings. */
async function runOn(sample, args) {
  const repository = mkdtempSync(join(scratch, 'repo-'));
  await checkOut(sample, repository);
  const target = ['--repo-dir', repository, '--target', 'branch', '--base', 'main'];
  const result = await isolated(process.execPath, [CLI, ...args, ...target], { reject: false });
  exitIfInterrupted();
  if (result.failed) throw new Error(result.stderr || result.shortMessage);
  return { repository, stdout: result.stdout };
}

async function reportOn(sample, args) {
  const report = JSON.parse((await runOn(sample, [...args, '--format', 'json'])).stdout);
  return { defects: sample.defects, report };
}

export async function runReviewers(cases, flags, depths) {
  const rows = [];
  const panel = new Set();
  for (const depth of depths) {
    const results = [];
    for (const sample of cases) {
      const result = await reportOn(sample, ['run', ...flags, '--depth', depth]);
      const answered = result.report.reviewers.filter(({ status }) => status === 'ok');
      for (const { name, model } of answered) panel.add(model ? `${name} (${model})` : name);
      if (!panel.size)
        throw new Error(`No reviewer answered, so nothing was measured. ${whyIncomplete(result.report)}`);
      console.log(`${depth}  ${describeCase(sample, result.report)}`);
      results.push(result);
    }
    const quality = figures(results, cases.length);
    if (quality) rows.push({ depth, ...quality, ...costs(results.map(({ report }) => report)) });
    else console.log(`${depth}  has no figures: no review was complete.`);
  }
  if (!rows.length) throw new Error('No review was complete, so nothing was measured.');
  console.log(`\nReviewers: ${oneLine([...panel].join(', '))}\n${table(rows)}`);
}

export async function writePrompts(cases, flags, directory) {
  for (const sample of cases) {
    const { repository, stdout } = await runOn(sample, ['prompt', ...flags]);
    const folder = join(directory, sample.alias);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'prompt.md'), `${stdout}\n`);
    rmSync(join(repository, '.git'), { recursive: true });
    cpSync(repository, join(folder, 'repo'), { recursive: true });
  }
  console.log(
    `Wrote ${cases.length} folders to ${directory}. Give each prompt.md to a model that works in the repo/ beside it,` +
      ` save its answer beside prompt.md as NAME.json, then: npm run eval -- --answers ${directory}`,
  );
}

export async function scoreAnswers(cases, flags, directory) {
  const results = [];
  for (const sample of cases) {
    const folder = join(directory, sample.alias);
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    if (!names.length) {
      console.log(`${sample.name} (${sample.alias}): not scored, as it has no answer.`);
      continue;
    }
    const files = names.sort().map((name) => join(folder, name));
    const result = await reportOn(sample, ['synthesize', ...files, ...flags]);
    console.log(describeCase(sample, result.report));
    results.push(result);
  }
  const quality = figures(results, cases.length);
  if (!quality)
    throw new Error(`No usable answer is at ${directory}/change-*/NAME.json, so nothing was measured.`);
  console.log(`\n${table([quality])}`);
}
