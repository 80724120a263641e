import { VENDOR_NAMES } from '../../backends/names.js';
import { probeReviewers, type Probe } from '../../backends/probe.js';
import { describeSettings, writePersonalFile } from '../../install/config-files.js';
import { shown } from '../../install/site.js';
import type { Config } from '../../model/config.js';
import { UserError } from '../../model/errors.js';
import { printable, shorten } from '../../support/text.js';
import type { SetupOptions } from './define.js';
import { ask, canAsk, confirm, say } from './dialogue.js';
import { openHere } from './open.js';

const PANEL = 3;

/** Reviewers that are ready, each of another family. */
function suggested(probes: Probe[]): string[] {
  const ready = probes.filter(({ available }) => available);
  const distinct = ready.filter((probe) => ready.find(({ family }) => family === probe.family) === probe);
  return distinct.slice(0, PANEL).map(({ name }) => name);
}

function pick(probes: Probe[], initialValues: string[]): Promise<string[]> {
  const options = probes.map(({ name, version, model, login, problem }) => ({
    value: name,
    label: problem ? `${name} (not ready)` : name,
    hint:
      shorten(printable(problem ?? [version, model, login].filter(Boolean).join(' · ')), 200) || undefined,
  }));
  const message = 'Who should review your pushes? They get the code that you are about to publish.';
  return ask((prompts) => prompts.multiselect({ message, options, initialValues, required: false }));
}

/** With one family of reviewers, nobody is left when an agent of that family pushes. */
async function offerSelf(chosen: Probe[], options: SetupOptions): Promise<Partial<Config>> {
  const [first] = chosen;
  const isAgent = ({ name, self }: Probe) => self || VENDOR_NAMES.some((vendor) => vendor === name);
  if (!first || !chosen.some(isAgent) || chosen.some(({ family }) => family !== first.family)) return {};
  const names = chosen.map(({ name }) => name).join(' and ');
  const problem = `When ${first.name} itself pushes, no model reviews: ${names} would be self.`;
  if (await confirm(options, `${problem} Let it review its own work then (self: fallback)?`))
    return { self: 'fallback' };
  if (!canAsk(options)) say(`${problem} To allow it: adversarial-review setup config --self fallback`);
  return {};
}

export async function config(options: SetupOptions, command = 'setup config'): Promise<void> {
  const project = await openHere(options);
  const { reviewers: current, self } = project.config;
  const named = options.reviewers === undefined ? null : (current ?? []);
  const write = async (values: Partial<Config>) => {
    const path = shown(project.repository, await writePersonalFile(project, project.repository, values));
    say(`Wrote ${describeSettings(values)} to ${path}, which stays out of git.`);
  };
  const selfRule = options.self === undefined ? null : { self };
  if (selfRule && !named && !options.yes && !canAsk(options)) return write(selfRule);

  if (canAsk(options) && !named) say('Looking for reviewers…');
  const probes = await probeReviewers(project, named ?? undefined);
  const found = probes.filter(({ name, path, available }) => path || available || current?.includes(name));
  let reviewers = named ?? current ?? suggested(probes);
  if (!named && found.length && canAsk(options)) {
    reviewers = await pick(found, reviewers);
    say('');
  } else if (!named && !reviewers.length) {
    // Nothing is written, so that the next "setup" looks again.
    say(
      'No reviewer is ready, so none was chosen.',
      ...found.map(({ name, problem }) => `  ${name}: ${problem}`),
    );
    if (command !== 'setup') say('"adversarial-review detect" says how to add each one.');
    return selfRule ? write(selfRule) : undefined;
  } else if (!named && !options.yes) {
    throw new UserError(
      `There is no terminal to ask on. To use ${reviewers.join(', ')}, run "adversarial-review ${command} --yes". To choose, give --reviewers NAME,NAME.`,
    );
  }

  const chosen = probes.filter(({ name }) => reviewers.includes(name));
  for (const { name, problem } of chosen) if (problem) say(`${name} is not ready: ${problem}`);
  await write({ reviewers, ...(selfRule ?? (self === 'exclude' ? await offerSelf(chosen, options) : {})) });
}
