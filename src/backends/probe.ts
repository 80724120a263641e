import { runningHarnesses } from '../harness/detect.js';
import type { Settings } from '../model/project.js';
import type { Backend, Status } from './backend.js';
import { withoutCredentials } from './environment.js';
import { Failed, failure } from './failure.js';
import { findBackend, knownNames } from './registry.js';
import { failureOf, toReviewer } from './reviewer.js';
import { isSelf } from './self.js';

const TIMEOUT_SECONDS = 20;

export interface Probe extends Status {
  name: string;
  /** Where a vendor's CLI is. Null when it is not installed, and for every other kind of backend. */
  path: string | null;
  /** Where the server of ollama or an endpoint is. */
  url: string | null;
  /** Whether a review can be expected to work: exactly when there is no `problem`. */
  available: boolean;
  self: boolean;
  family: string;
  model: string | null;
}

/** The state of each backend, command and endpoint, or of those in `names`. No model is called. */
export function probeReviewers(settings: Settings, names = knownNames(settings)): Promise<Probe[]> {
  const harnesses = runningHarnesses();
  return Promise.all(
    names.map(async (name) => {
      const backend = await findBackend(name, settings);
      const reviewer = toReviewer(backend);
      const { family, model, unavailable } = reviewer;
      const { version, login, problem: found } = await statusOf(backend);
      const problem = found ?? unavailable?.reason ?? null;
      const [path, url] = backend.readsFiles
        ? [backend.path, null]
        : [null, withoutCredentials(backend.path ?? '')];
      const self = isSelf(reviewer, harnesses);
      return { name, path, url, version, available: problem === null, login, problem, self, family, model };
    }),
  );
}

async function statusOf(backend: Backend): Promise<Status> {
  const nothing = { version: null, login: null, problem: null };
  // Ollama without a chosen model is still asked whether it is running.
  if (backend.obstacle && (backend.path === null || backend.obstacle.kind === 'logged-out')) return nothing;
  const controller = new AbortController();
  const silent = failure('timeout', `no reply within ${TIMEOUT_SECONDS} s. Check that it works by itself.`);
  const timer = setTimeout(() => controller.abort(new Failed(silent)), TIMEOUT_SECONDS * 1000);
  try {
    const status = await (await backend.load()).status(controller.signal);
    return controller.signal.aborted ? { ...status, problem: silent.reason } : status;
  } catch (error) {
    return { ...nothing, problem: failureOf(error).reason };
  } finally {
    clearTimeout(timer);
  }
}
