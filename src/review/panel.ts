import pLimit, { type LimitFunction } from 'p-limit';
import type { Reply, Role } from '../backends/types.js';
import { maskData, type MaskRules } from '../checks/masker.js';
import { maskerOf, maskText } from '../checks/scan.js';
import { messageOf } from '../model/errors.js';
import { addUsage, NO_USAGE, type Usage } from '../model/report.js';
import { template } from '../package-files.js';
import { digest, grouped } from '../support/text.js';
import { parseAnswer, type Answer } from './answers/parse.js';
import { schemaFor } from './answers/schemas.js';
import type { Exchange, ReviewEvent } from './events.js';
import { wording } from './prompts/review.js';
import type { Seat, Setback } from './seats.js';

const DOING = { review: 'reading', critique: 'challenging', defend: 'defending', fix: 'fixing' } as const;
const ANSWER_TOKENS = 200;

export const tokensIn = (length: number): number => Math.ceil(length / 4);

/** Vendors charge about a tenth for what they read from their cache. */
const weigh = (usage: Usage) => usage.inputTokens + usage.outputTokens + Math.ceil(usage.cachedTokens / 10);

/** Tokens that may still be spent. Several reviews can share one. */
export class Budget {
  left: number;
  constructor(readonly total: number) {
    this.left = total;
  }

  get setback(): Setback {
    return {
      kind: 'budget',
      reason: `the budget of ${grouped(this.total)} tokens ran out; raise budget_tokens`,
    };
  }
}

export interface PanelOptions {
  budget: Budget;
  timeoutMs: number;
  rules: MaskRules;
  signal?: AbortSignal;
  /** Answers by seat and prompt. One that is there is not asked for again, and each new one is added. */
  replies?: Map<string, string>;
  onEvent?: (event: ReviewEvent) => void;
  onExchange?: (exchange: Exchange) => void;
}

export interface Question {
  role: Role;
  round: number;
  /** Built only when its turn comes, so that a large review holds few prompts at a time. */
  prompt: () => string;
  directory: () => Promise<string>;
  withOpenFindings?: boolean;
}

export type Outcome = { answer: Answer; setback?: undefined } | { answer?: undefined; setback: Setback };

function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text.trimEnd()}\n${fence}`;
}

/** Puts questions to seats: within the budget and each reviewer's limit, with one retry for an unusable answer. */
export class Panel {
  /** Whole sentences about answers that were used only in part. */
  readonly notes: string[] = [];
  readonly #limits = new Map<string, LimitFunction>();
  readonly #busy = new Map<Seat, { calls: number; since: number }>();
  #count = 0;

  constructor(readonly options: PanelOptions) {}

  async ask(seat: Seat, question: Question): Promise<Outcome> {
    const { name, concurrency } = seat.reviewer;
    if (!this.#limits.has(name)) this.#limits.set(name, pLimit(concurrency));
    const busy = this.#busy.get(seat) ?? { calls: 0, since: performance.now() };
    this.#busy.set(seat, busy);
    if (!busy.calls++) this.options.onEvent?.({ type: 'seat', name: seat.name, doing: DOING[question.role] });

    const outcome = await (this.#limits.get(name) as LimitFunction)(async () => {
      const result = await this.#converse(seat, question);
      const { setback } = result;
      if (setback && setback.kind !== 'budget' && setback.kind !== 'too-long') seat.down ??= setback;
      return result;
    });

    if (!--busy.calls) {
      this.#busy.delete(seat);
      seat.ms += Math.round(performance.now() - busy.since);
      this.options.onEvent?.({ type: 'seat', name: seat.name, doing: seat.down ? 'failed' : 'done' });
    }
    return outcome;
  }

  async #converse(seat: Seat, question: Question): Promise<Outcome> {
    if (seat.down) return { setback: seat.down };
    const asked = question.prompt();
    let problem = '';
    for (let attempt = 0; attempt < 2; attempt++) {
      const prompt = problem ? `${asked}\n${template('prompts/retry.md', { problem })}` : asked;
      const reply = await this.#call(seat, question, prompt);
      if (typeof reply !== 'string') return { setback: reply };
      const answer = parseAnswer(question.role, reply, prompt);
      if (typeof answer !== 'string') return { answer: await this.#accept(seat, answer) };
      problem = answer;
    }
    return {
      setback: {
        kind: 'unusable',
        reason: `its answer was unusable twice: ${problem}. See it with --save-artifacts DIR`,
      },
    };
  }

  async #accept(seat: Seat, answer: Answer): Promise<Answer> {
    if (answer.rejected.length)
      this.notes.push(
        `Part of ${seat.name}'s answer was left out: ${answer.rejected.slice(0, 3).join('; ')}.`,
      );
    // A `commands` reviewer can read the whole disk, and so can know what was masked.
    const words: string[] = [];
    maskData(answer, (text) => (words.push(text), text));
    return maskData(answer, (await maskerOf(words, this.options.rules)).mask);
  }

  async #call(
    seat: Seat,
    { role, round, directory, withOpenFindings }: Question,
    prompt: string,
  ): Promise<string | Setback> {
    const { budget, timeoutMs, signal, rules, replies, onExchange } = this.options;
    const estimate = tokensIn(prompt.length) + ANSWER_TOKENS;
    if (signal?.aborted) return { kind: 'cancelled', reason: 'the review was stopped' };
    const key = replies ? digest(seat.key, prompt) : '';
    const earlier = replies?.get(key);
    if (earlier !== undefined) return earlier;
    if (estimate > budget.left) return budget.setback;
    budget.left -= estimate;
    const name = `${String(++this.#count).padStart(3, '0')}-round-${round}-${role}-${seat.name.replace(/[^\w.-]/g, '-')}.md`;

    const request = {
      role,
      system: wording('system'),
      prompt,
      schema: schemaFor(role, withOpenFindings),
      timeoutMs,
      signal,
    };
    const reply = await directory().then(
      (path) => seat.reviewer.ask({ ...request, directory: path }),
      (error): Reply => ({
        ok: false,
        kind: 'failed',
        reason: `its private directory could not be made: ${messageOf(error)}`,
      }),
    );

    const guessed = reply.ok && {
      inputTokens: tokensIn(prompt.length),
      outputTokens: tokensIn(reply.text.length),
      estimated: true,
    };
    const usage = { ...NO_USAGE, calls: 1, ...(reply.ok && (reply.usage ?? guessed)) };
    seat.usage = addUsage(seat.usage, usage);
    // A call that timed out has spent its tokens without reporting them.
    if (reply.ok || reply.kind !== 'timeout') budget.left += estimate - weigh(usage);
    if (reply.ok) seat.model = reply.model ?? seat.model;

    const said = await maskText(reply.ok ? reply.text : reply.reason, rules);
    if (reply.ok) replies?.set(key, said);
    const heading = `# Round ${round}: ${role} by ${seat.name}`;
    onExchange?.({
      name,
      markdown: `${heading}\n\n## Prompt\n\n${fenced(prompt)}\n\n## ${reply.ok ? 'Answer' : 'Failure'}\n\n${fenced(said)}\n`,
    });
    return reply.ok ? reply.text : { kind: reply.kind, reason: said };
  }
}
