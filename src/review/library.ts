import { draftFromPatch } from '../change/from-patch.js';
import { finishSubject } from '../change/subject.js';
import { NO_SWITCHES } from '../config/flags.js';
import { mergeSources, plainSettings } from '../config/merge.js';
import { checkLayer } from '../config/schema.js';
import { UserError } from '../model/errors.js';
import { openReview, termsOf, type Live } from './job.js';
import type { Review } from './review.js';

/** A review of a diff alone, configured by its caller and by nothing on the machine. */
export async function openLibraryReview(
  { diff, title, body, messages }: { diff: string; title?: string; body?: string; messages?: string[] },
  keys: Record<string, unknown>,
  guidelines: string | null,
  live: Live,
): Promise<Review> {
  if (typeof diff !== 'string') throw new UserError('change.diff: expected a unified diff, as a string.');
  const layer = checkLayer(keys, (key) => `options.${key}`);
  const { config } = mergeSources([{ scope: 'override', name: 'options', layer, guidelines: null }], false);
  const terms = await termsOf(
    { ...plainSettings(config), guidelines, cwd: process.cwd(), repository: null, stateDir: '' },
    NO_SWITCHES,
  );
  const draft = await draftFromPatch(diff, 'change.diff', terms.privacy);
  return openReview(
    {
      ...terms,
      subjects: [await finishSubject(draft, { kind: 'diff', label: 'diff', title, body, messages })],
    },
    live,
  );
}
