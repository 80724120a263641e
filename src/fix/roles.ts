import { chooseReviewers } from '../backends/lineup.js';
import { BACKEND_NAMES } from '../backends/names.js';
import type { Lineup, Reviewer } from '../backends/types.js';
import { UserError } from '../model/errors.js';
import type { Report } from '../model/report.js';
import { briefOf, type Terms } from '../review/job.js';
import type { Persona } from '../review/personas.js';
import { seatsFor } from '../review/seats.js';
import { suggest } from '../support/suggest.js';

/** Who edits, and who reviews the edits. */
export interface Roles {
  fixer: Reviewer;
  judges: { lineup: Lineup; personas: Persona[] };
  /** True when nobody else is there to judge. */
  judgesItself: boolean;
}

/** The reviewer that `--fixer` names. It need not be on the panel, and may be self: it is not asked to judge. */
export async function namedFixer({ settings }: Terms, name: string): Promise<Reviewer> {
  const { config } = settings;
  const known = [...BACKEND_NAMES, ...Object.keys(config.commands), ...Object.keys(config.endpoints)];
  const alone = { ...settings, config: { ...config, reviewers: [name], self: 'include' as const } };
  const fixer = known.includes(name) && (await chooseReviewers(alone)).chosen[0];
  if (fixer) return fixer;
  throw new UserError(`--fixer: there is no reviewer "${name}". ${suggest(name, known)}`);
}

/** Null when no fixer is named and no reviewer is `working`. */
export function castRoles(
  terms: Terms,
  lineup: Lineup,
  named: Reviewer | undefined,
  working: (reviewer: Reviewer) => boolean,
): Roles | null {
  const fixer = named ?? [...lineup.chosen, ...lineup.fallback].find(working);
  if (!fixer) return null;
  const isOther = ({ name }: Reviewer) => name !== fixer.name;
  if (![...lineup.chosen, ...lineup.fallback].filter(isOther).some(working))
    return { fixer, judges: { lineup, personas: terms.personas }, judgesItself: true };

  // Each judge keeps the persona that it had, or the ledger would have it read everything again.
  const seats = seatsFor(lineup.chosen, terms.personas, briefOf(terms)).filter(({ reviewer }) =>
    isOther(reviewer),
  );
  const judges = {
    lineup: {
      ...lineup,
      chosen: seats.map(({ reviewer }) => reviewer),
      fallback: lineup.fallback.filter(isOther),
    },
    personas: seats.flatMap(({ persona }) => terms.personas.find(({ name }) => name === persona) ?? []),
  };
  return { fixer, judges, judgesItself: false };
}

export const answeredIn =
  ({ reviewers }: Report) =>
  ({ name }: Reviewer): boolean =>
    reviewers.some(({ backend, status }) => backend === name && status === 'ok');
