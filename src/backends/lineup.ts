import { runningHarnesses } from '../harness/detect.js';
import type { Config } from '../model/config.js';
import type { Settings } from '../model/project.js';
import { VENDOR_NAMES } from './names.js';
import { findBackend } from './registry.js';
import { toReviewer } from './reviewer.js';
import { isSelf } from './self.js';
import type { Lineup, Reviewer } from './types.js';

const DEFAULT_PANEL = 3;
const NOT_ACCEPTED =
  'not accepted for automatic reviews here. To accept it: adversarial-review setup install --yes';

/** Who takes part in a review. It runs on every push, so it starts no process and loads no adapter. */
export async function chooseReviewers(settings: Settings): Promise<Lineup> {
  const { reviewers: named, self } = settings.config;
  const harnesses = runningHarnesses();
  const backends = await Promise.all(
    [...new Set(named ?? VENDOR_NAMES)].map((name) => findBackend(name, settings)),
  );
  const lineup: Lineup = { chosen: [], fallback: [], skipped: [], notes: [] };
  const skip = ({ name, model }: Reviewer, reason: string) => lineup.skipped.push({ name, model, reason });

  for (const backend of backends.filter(({ path }) => named ?? path)) {
    const reviewer = toReviewer(backend);
    const own = self !== 'include' && isSelf(reviewer, harnesses);
    if (own && self === 'exclude') skip(reviewer, 'self');
    else if (settings.allowed && !settings.allowed.includes(reviewer.name)) skip(reviewer, NOT_ACCEPTED);
    else if (!named && backend.obstacle) skip(reviewer, backend.obstacle.reason);
    else lineup[own ? 'fallback' : 'chosen'].push(reviewer);
  }
  if (!named) {
    lineup.chosen = defaultPanel(lineup.chosen);
    lineup.fallback = defaultPanel(lineup.fallback);
  }
  if (lineup.fallback.length === 0 && lineup.chosen.every(({ unavailable }) => unavailable)) {
    lineup.notes = whyNobody(lineup, settings.config);
  }
  return lineup;
}

/** One reviewer per family. A resting one keeps its seat only when nobody else can take it. */
function defaultPanel(candidates: Reviewer[]): Reviewer[] {
  return candidates
    .toSorted((a, b) => Number(Boolean(a.unavailable)) - Number(Boolean(b.unavailable)))
    .filter((reviewer, index, all) => all.findIndex(({ family }) => family === reviewer.family) === index)
    .slice(0, DEFAULT_PANEL);
}

function whyNobody({ chosen, skipped }: Lineup, { reviewers: named, commands, endpoints }: Config): string[] {
  const namesFor = (why: string) =>
    skipped.flatMap(({ name, reason }) => (reason === why ? [name] : [])).join(', ');
  const [own, refused] = [namesFor('self'), namesFor(NOT_ACCEPTED)];
  const notes = [];
  if (own) {
    notes.push(
      `The only reviewer left (${own}) is self: the agent that is running this command. Add a reviewer from another vendor, or set "self: fallback" in the configuration (--include-self for one run) to let it review its own work.`,
    );
  }
  if (refused) {
    notes.push(
      `You have not accepted ${refused} for automatic reviews here. To do so: adversarial-review setup install --yes`,
    );
  }
  const unlisted = Object.keys({ ...commands, ...endpoints }).join(', ');
  if (chosen.length + skipped.length === 0 && unlisted && !named) {
    notes.push(
      `No reviewer is chosen, so no model ran. To use yours (${unlisted}): adversarial-review setup config`,
    );
  } else if (chosen.length + skipped.length === 0) {
    notes.push(
      named
        ? 'The "reviewers" setting is empty, so no model ran. To choose some: adversarial-review setup config'
        : `No reviewer is installed, so no model ran. Install and log in to one of ${VENDOR_NAMES.join(', ')}, or start ollama, then run: adversarial-review setup`,
    );
  }
  return notes;
}
