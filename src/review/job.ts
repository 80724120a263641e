import { chooseReviewers } from '../backends/lineup.js';
import type { Lineup } from '../backends/types.js';
import type { Privacy, Subject } from '../change/subject.js';
import { maskText } from '../checks/scan.js';
import type { Switches } from '../config/flags.js';
import type { Project } from '../config/project.js';
import type { ObjectStore, Scratch } from '../git/scratch.js';
import type { Settings } from '../model/project.js';
import { Budget } from './panel.js';
import { loadPersonas, type Persona } from './personas.js';
import type { Brief } from './prompts/review.js';
import { Review, type ReviewOptions } from './review.js';

/** How a project wants its changes reviewed. Plain data, so that a worker can be handed it. */
export interface Terms {
  settings: Settings;
  switches: Switches;
  personas: Persona[];
  privacy: Privacy;
  cwd: string;
  stateDir: string;
  store: ObjectStore | null;
  /** Why no model may be called, as a whole sentence. The built-in checks still run. */
  noModels: string | null;
}

export interface Job extends Terms {
  subjects: Subject[];
}

export async function termsOf(
  { cwd, stateDir, repository, ...settings }: Project,
  switches: Switches,
): Promise<Terms> {
  const { config, guidelines } = settings;
  const privacy = { terms: config.private_terms, advisories: switches.security, ignore: config.ignore };
  // What the user adds to a prompt is masked like the rest of it.
  const masked = async (text: string | null) => text && maskText(text, privacy);
  return {
    settings: { ...settings, guidelines: await masked(guidelines) },
    switches: { ...switches, instructions: await masked(switches.instructions) },
    personas: await loadPersonas(config.personas, cwd, privacy),
    privacy,
    cwd,
    stateDir,
    store: repository && {
      objectsDir: repository.objectsDir,
      objectFormat: repository.objectFormat,
      commonDir: repository.commonDir,
    },
    noModels: null,
  };
}

export const briefOf = ({ settings, switches }: Terms): Brief => ({
  instructions: switches.instructions,
  guidelines: settings.guidelines,
});

export async function lineupOf({ settings, noModels }: Terms): Promise<Lineup> {
  return noModels === null
    ? chooseReviewers(settings)
    : { chosen: [], fallback: [], skipped: [], notes: [noModels] };
}

/** What differs between the processes that work on a job. */
export type Live = { id: string; scratch: Scratch | null } & Partial<ReviewOptions>;

export async function openReview(job: Job, live: Live): Promise<Review> {
  const { settings, switches, personas, stateDir } = job;
  const privacy = { ...job.privacy, known: job.subjects.flatMap(({ secrets }) => secrets) };
  const { config, notes } = settings;
  return Review.open(job.subjects, {
    personas,
    privacy,
    stateDir,
    notes,
    owner: stateDir,
    brief: briefOf(job),
    useCache: switches.useCache,
    depth: config.depth,
    budget: new Budget(config.budget_tokens),
    timeoutMs: config.timeout_minutes * 60_000,
    lineup: live.lineup ?? (await lineupOf(job)),
    ...live,
  });
}
