import type { ChangedFile } from '../model/change.js';
import type { Tracked } from '../model/tracked.js';
import { pack, piecesOf, pieceText, sizeOf, type Piece } from './batches.js';
import type { Case } from './case.js';
import { tokensIn, type Budget } from './panel.js';
import type { Showing } from './prompts/review.js';
import type { Seat } from './seats.js';

const MAX_RIDING = 30;
// What a prompt holds besides the diff, and the answer.
const CALL_TOKENS = 700;
// A change too large for the budget leaves this much of it for the debate.
const DEBATE_SHARE = 0.1;

/** One first-round call. */
export interface Assignment {
  seat: Seat;
  pieces: Piece[];
  withText: boolean;
  open: Tracked[];
}

export function showingOf(work: Case, { seat, pieces, withText, open }: Assignment): Showing {
  return {
    change: work.subject.change,
    diff: pieces.map(pieceText).join('\n'),
    paths: new Set(pieces.map(({ path }) => path)),
    withText,
    open: open.map(({ finding }) => finding),
    access: work.access(seat),
  };
}

/** Gives each file to the seats that need it, in reading order, for as long as `tokens` last. */
function share(
  work: Case,
  wanted: Map<Seat, Set<ChangedFile>>,
  render: (seat: Seat, file: ChangedFile) => Piece[],
  tokens: number,
) {
  const given = new Map<Seat, Piece[]>();
  let complete = true;
  for (const file of work.files) {
    for (const [seat, files] of wanted) {
      if (!files.has(file)) continue;
      const pieces = render(seat, file);
      const size = pieces.reduce((sum, piece) => sum + sizeOf(piece), 0);
      const cost =
        tokensIn(size) + CALL_TOKENS * (Number(!given.has(seat)) + size / seat.reviewer.batchBytes);
      if (cost > tokens) complete = false;
      else {
        tokens -= cost;
        if (!given.get(seat)?.push(...pieces)) given.set(seat, [...pieces]);
      }
    }
  }
  return { given, complete };
}

/** The calls that would have each seat read its `wanted` files, as far as the budget reaches. First things first. */
export async function assign(
  work: Case,
  wanted: Map<Seat, Set<ChangedFile>>,
  budget: Budget,
  withText: boolean,
): Promise<Assignment[]> {
  const blind = [...wanted].filter(([seat]) => !seat.reviewer.readsFiles);
  await work.evidence.load(blind.flatMap(([, files]) => [...files].map(({ path }) => path)));

  const rendered = new Map<string, Piece[]>();
  function render({ reviewer: { readsFiles, batchBytes } }: Seat, file: ChangedFile): Piece[] {
    const key = `${readsFiles} ${batchBytes} ${file.path}`;
    if (!rendered.has(key))
      rendered.set(
        key,
        piecesOf(file, batchBytes, readsFiles ? undefined : work.evidence.code.files.get(file.path)),
      );
    return rendered.get(key) ?? [];
  }
  const all = share(work, wanted, render, budget.left);
  const { given } = all.complete ? all : share(work, wanted, render, budget.left * (1 - DEBATE_SHARE));

  const riding = work.docket.ridingAlong().slice(0, MAX_RIDING);
  const numbered = [...given].flatMap(([seat, pieces]) => {
    const batches = pack(pieces, sizeOf, seat.reviewer.batchBytes);
    // An open finding goes with its file, or else with the first batch.
    const home = ({ finding }: Tracked) =>
      Math.max(
        batches.findIndex((batch) => batch.some(({ path }) => path === finding.file)),
        0,
      );
    return batches.map((batch, index) => ({
      index,
      assignment: {
        seat,
        pieces: batch,
        withText: withText && index === 0,
        open: riding.filter((each) => home(each) === index),
      },
    }));
  });
  return numbered.sort((a, b) => a.index - b.index).map(({ assignment }) => assignment);
}
