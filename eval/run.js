// `npm run eval`: measures reviewers on changes whose defects are known. See docs/evaluation.md.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { readCases } from './cases.js';
import { runReviewers, scoreAnswers, writePrompts } from './modes.js';

const DEPTHS = ['quick', 'standard', 'deep'];

// npm runs scripts in the package's root, but paths are meant from where the user is.
process.chdir(process.env.INIT_CWD ?? '.');

function depthList(text) {
  const depths = text.split(',');
  if (depths.every((depth) => DEPTHS.includes(depth))) return depths;
  throw new InvalidArgumentError(`Choose from ${DEPTHS.join(', ')}.`);
}

const program = new Command('npm run eval --')
  .description('Other flags, such as --reviewers or --personas, go to adversarial-review.')
  .option('--cases <dir>', 'the cases (default: eval/cases)')
  .option('--depth <a,b>', 'the depths to measure', depthList, DEPTHS)
  .addOption(new Option('--prompts <dir>', "write each case's prompt and files").conflicts('answers'))
  .option('--answers <dir>', 'score the answers saved beside those prompts')
  .allowUnknownOption()
  .allowExcessArguments()
  .parse();
const options = program.opts();

try {
  const cases = readCases(options.cases ?? fileURLToPath(new URL('cases', import.meta.url)));
  if (options.prompts) await writePrompts(cases, program.args, resolve(options.prompts));
  else if (options.answers) await scoreAnswers(cases, program.args, resolve(options.answers));
  else await runReviewers(cases, program.args, options.depth);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
