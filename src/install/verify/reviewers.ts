import { existsSync } from 'node:fs';
import { chooseReviewers } from '../../backends/lineup.js';
import { probeReviewers } from '../../backends/probe.js';
import type { Settings } from '../../model/project.js';
import type { Installation } from '../../store/installation.js';
import { note, ok, problem, REINSTALL, type Check } from './check.js';

/** `settings` are those of an automatic review. No model is called. */
export async function checkReviewers(
  settings: Settings,
  installation: Installation | null,
): Promise<Check[]> {
  const lineup = await chooseReviewers({ ...settings, allowed: null });
  const found = [...lineup.chosen, ...lineup.fallback, ...lineup.skipped].map(({ name }) => name);
  const names = settings.config.reviewers ?? [
    ...new Set([...found, ...Object.keys(installation?.accepted ?? {})]),
  ];
  // An empty list is a choice; having nobody by accident is not.
  if (!names.length) return lineup.notes.map(settings.config.reviewers ? note : problem);

  const checks = (await probeReviewers(settings, names)).map(
    ({ name, path, version, login, self, ...probe }) => {
      if (probe.problem) return problem(`${name}: ${probe.problem}`);
      if (installation && !settings.allowed?.includes(name))
        return problem(`${name} gets nothing, as you have not accepted it here. ${REINSTALL} --yes`);
      if (installation && path && !existsSync(installation.paths[name] ?? ''))
        return problem(
          `${name} is not where setup last saw it, so an editor's push may not find it. ${REINSTALL}`,
        );
      const facts = [version, login, self && 'self'].filter(Boolean).join(', ');
      return ok(`${name} is ready${facts && ` (${facts})`}.`);
    },
  );
  return [...checks, ...lineup.notes.map(note)];
}
