import { chooseReviewers } from '../../backends/lineup.js';
import { VENDOR_NAMES } from '../../backends/names.js';
import type { Project } from '../../config/project.js';
import { runningHarnesses } from '../../harness/detect.js';
import { placeHook, writeLaunchers } from '../../install/hooks.js';
import { recordInstallation } from '../../install/record.js';
import type { HookEvent } from '../../install/scripts.js';
import { openSite, shown, type Placement, type Site } from '../../install/site.js';
import { codeOf, messageOf } from '../../model/errors.js';
import type { SetupOptions } from './define.js';
import { confirm, say } from './dialogue.js';
import { installShim } from './install-shim.js';
import { flagsOf, openHere } from './open.js';

const WHEN = {
  'on-push': 'Your next push will be reviewed.',
  'on-pr-create': 'As mode is on-pr-create, pull requests will be reviewed and pushes will not.',
  'on-demand': 'As mode is on-demand, only "adversarial-review run" reviews.',
  off: 'As mode is off, nothing will be reviewed.',
};

/** Returns what is left for the user to do, if anything. */
async function place(site: Site, placement: Placement, options: SetupOptions): Promise<string | undefined> {
  if (placement.shared) {
    const name = shown(site.repository, placement.shared.path);
    const team = placement.shared.by === 'team';
    const need = `It needs one line in ${name}, which ${team ? 'your team shares' : 'other repositories use too'}.`;
    const question = `${need.replace('It', 'The hook')} The line does nothing where setup was not run. Add it?`;
    if (!(team ? options.yes : options.globalHooks) && !(await confirm(options, question, team)))
      return `${need} To add it: adversarial-review setup install ${team ? '--yes' : '--global-hooks'}`;
  }
  try {
    await placement.apply();
  } catch (error) {
    if (!codeOf(error)) throw error;
    return `${messageOf(error)}. Make that writable, and run this again.`;
  }
  return placement.todo;
}

async function installHook(
  site: Site,
  event: HookEvent,
  needed: boolean,
  options: SetupOptions,
): Promise<boolean> {
  const placement = await placeHook(site, event);
  if (!needed) {
    // Where it disturbs nobody it goes in all the same, so that turning the setting on is enough.
    if (placement.unobtrusive || placement.active) await placement.apply();
    return true;
  }
  const todo = await place(site, placement, options);
  say(todo ? `The ${event} hook is NOT installed. ${todo}` : `The ${event} hook is ${placement.where}.`);
  return !todo;
}

/** Returns whether an accepted reviewer can be asked. */
async function acceptReviewers(project: Project, options: SetupOptions): Promise<boolean> {
  const { models } = project.config;
  const list = (names: string[]) =>
    names.map((name) => (models[name] ? `${name} (${models[name]})` : name)).join(', ');
  const { accepted, refused } = await recordInstallation(
    project,
    flagsOf(options),
    async (names) =>
      options.yes ||
      confirm(
        options,
        `This project's file names ${list(names)}. Send them the code that you push here?`,
        false,
      ),
  );
  if (accepted.length) say(`Reviewers that may get the code you publish: ${list(accepted)}.`);
  if (refused.length) {
    say(
      `This project's file names ${list(refused)}, which will get nothing until you accept: adversarial-review setup install --yes`,
    );
  }
  const { chosen, fallback, notes } = await chooseReviewers(project);
  if (accepted.length) say(...notes);
  else if (!refused.length)
    say(
      `No model will review yet. Install and log in to one of ${VENDOR_NAMES.join(', ')}, then run: adversarial-review setup${project.files.length ? ' config' : ''}`,
    );
  return [...chosen, ...fallback].some(({ name, unavailable }) => !unavailable && accepted.includes(name));
}

export async function install(options: SetupOptions): Promise<void> {
  const project = await openHere(options);
  const site = await openSite(project.repository);
  say(...project.notes);
  writeLaunchers(site.stateDir);
  const hasReviewers = await acceptReviewers(project, options);
  const onPush = await installHook(site, 'pre-push', true, options);
  const onCommit = await installHook(site, 'post-commit', project.config.review_on_commit, options);
  await installShim(site.stateDir, options);
  if (runningHarnesses().includes('gemini'))
    say("Gemini CLI's shell turns git hooks off. To review its pushes too: adversarial-review setup agents");
  const { mode } = project.config;
  if (!onPush || !onCommit) process.exitCode = 1;
  else if (hasReviewers || mode !== 'on-push') say(WHEN[mode]);
  else say('Until a reviewer is ready, pushes get only the built-in checks, for secrets and the like.');
}
