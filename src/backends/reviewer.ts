import { networkIsDisabled } from '../harness/detect.js';
import { messageOf } from '../model/errors.js';
import { digest } from '../support/text.js';
import type { Backend, Driver } from './backend.js';
import { explain, Failed, failure } from './failure.js';
import { familyOf } from './families.js';
import { currentRest, startRest } from './rests.js';
import type { Failure, Reply, Request, Reviewer } from './types.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const CANCELLED = failure('cancelled', 'cancelled');
const NO_NETWORK = failure(
  'unreachable',
  "no network inside Codex's sandbox. Run the command outside it, or allow it network access.",
);

/** Adds what every backend shares: the timeout, rests after a quota, and failures as replies. */
export function toReviewer(backend: Backend): Reviewer {
  const { name, model, readsFiles, concurrency, batchBytes } = backend;
  const identity = digest(name, model ?? '', backend.route);
  const restKey = digest(identity, ...backend.keyVariables.map((variable) => process.env[variable] ?? ''));
  const hindrance = () =>
    backend.obstacle ?? (backend.needsNetwork && networkIsDisabled() ? NO_NETWORK : currentRest(restKey));
  let driver: Promise<Driver> | undefined;

  async function ask(request: Request): Promise<Reply> {
    const known = request.signal?.aborted ? CANCELLED : hindrance();
    if (known) return { ok: false, ...known };
    const controller = new AbortController();
    const stop = (why: Failure) => controller.abort(new Failed(why));
    const cancel = () => stop(CANCELLED);
    const timer = setTimeout(
      stop,
      Math.min(request.timeoutMs, LONGEST_TIMER_MS),
      timedOut(request.timeoutMs),
    );
    request.signal?.addEventListener('abort', cancel);
    try {
      driver ??= backend.load();
      return { ok: true, ...(await (await driver).ask({ ...request, signal: controller.signal })) };
    } catch (error) {
      const why = failureOf(controller.signal.aborted ? controller.signal.reason : error);
      return { ok: false, ...(why.kind === 'quota' ? startRest(restKey, why) : why) };
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener('abort', cancel);
    }
  }

  const family = familyOf(model) ?? backend.family ?? name;
  return {
    name,
    model,
    family,
    identity,
    readsFiles,
    concurrency,
    batchBytes,
    unavailable: hindrance(),
    ask,
  };
}

export function failureOf(error: unknown): Failure {
  return error instanceof Failed ? error.failure : explain('failed', messageOf(error));
}

function timedOut(ms: number): Failure {
  const seconds = Number((ms / 1000).toFixed(ms < 10_000 ? 1 : 0));
  return failure('timeout', `timed out after ${seconds} s. Raise timeout_minutes if it needs longer.`);
}
