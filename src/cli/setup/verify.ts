import colors from 'picocolors';
import { openProject } from '../../config/project.js';
import { requireRepository } from '../../git/repository.js';
import { wantsShim } from '../../install/shim.js';
import { openSite } from '../../install/site.js';
import { note, ok, problem, REINSTALL, type Check } from '../../install/verify/check.js';
import { checkHook, checkShim } from '../../install/verify/hooks.js';
import { checkInstructions } from '../../install/verify/instructions.js';
import { checkReviewers } from '../../install/verify/reviewers.js';
import { UserError } from '../../model/errors.js';
import { readInstallation } from '../../store/installation.js';
import { plural, printable } from '../../support/text.js';

const COLORS = { ok: colors.green, note: colors.dim, problem: colors.red };

async function runChecks(cwd: string): Promise<Check[]> {
  const site = await openSite(await requireRepository(cwd));
  const installation = readInstallation(site.stateDir);
  const checks: Check[] = [];
  const project = await openProject({ cwd, automatic: true }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    checks.push(problem(error.message));
  });
  if (project) {
    const { mode } = project.config;
    checks.push((mode === 'on-push' ? ok : note)(`The configuration is valid, and mode is ${mode}.`));
    checks.push(...project.notes.map(note));
  }
  if (installation) {
    checks.push(await checkHook(site, 'pre-push'));
    if (project?.config.review_on_commit) checks.push(await checkHook(site, 'post-commit'));
    checks.push(checkShim(site.stateDir));
  } else checks.push(problem('Not installed in this repository. Run: adversarial-review setup'));
  if (project) checks.push(...(await checkReviewers(project, installation)));
  checks.push(...(await checkInstructions(site.repository)));
  // A mend must not undo the choice to go without the shim.
  const reinstall = wantsShim(site.stateDir) ? REINSTALL : `${REINSTALL} --no-gh`;
  return checks.map((check) => ({ ...check, text: check.text.replace(REINSTALL, reinstall) }));
}

export async function verify(): Promise<void> {
  const checks = await runChecks(process.cwd());
  const problems = checks.filter(({ result }) => result === 'problem').length;
  const lines = checks.map(({ result, text }) => `${COLORS[result](result.padEnd(7))}  ${printable(text)}`);
  process.stdout.write(`${lines.join('\n')}\n\n${problems ? plural(problems, 'problem') : 'No problems'}.\n`);
  if (problems) process.exitCode = 1;
}
