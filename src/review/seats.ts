import type { Failure, Reviewer } from '../backends/types.js';
import { NO_USAGE, type Usage } from '../model/report.js';
import { digest } from '../support/text.js';
import type { Persona } from './personas.js';
import { instructionsFor, promptVersion, type Brief } from './prompts/review.js';

/** Why a call brought no answer. */
export type Setback = Failure | { kind: 'budget' | 'unusable'; reason: string };

/** A reviewer with a persona, and how its review is going. */
export interface Seat {
  name: string;
  reviewer: Reviewer;
  persona: string | null;
  instructions: string;
  /** Its name in the ledger: changes with the model and with anything that it is told. */
  key: string;
  model: string | null;
  usage: Usage;
  ms: number;
  /** Set once further calls are pointless. */
  down: Setback | null;
  /** Set when it failed to read something that it was to read. */
  failure: Setback | null;
}

/** Pairs reviewers with personas in turn, so that each has a seat and the panel is no larger than it must be. */
export function seatsFor(reviewers: Reviewer[], personas: Persona[], brief: Brief): Seat[] {
  const count = reviewers.length && Math.max(reviewers.length, personas.length);
  return Array.from({ length: count }, (_, index) => {
    const reviewer = reviewers[index % reviewers.length] as Reviewer;
    const persona = personas[index % personas.length];
    const name = persona ? `${reviewer.name}:${persona.name}` : reviewer.name;
    const instructions = instructionsFor(brief, persona?.text);
    return {
      name,
      reviewer,
      instructions,
      persona: persona?.name ?? null,
      model: reviewer.model,
      key: `${name} ${digest(reviewer.identity, instructions, promptVersion())}`,
      usage: NO_USAGE,
      ms: 0,
      down: reviewer.unavailable,
      failure: null,
    };
  });
}
