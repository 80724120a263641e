import type { Failure, Reply, Request } from './types.js';

export type Answer = Omit<Extract<Reply, { ok: true }>, 'ok'>;

/** A request whose `signal` also fires when its time is up. */
export type Call = Omit<Request, 'signal'> & { signal: AbortSignal };

/** What can be learned about a backend without asking a model. */
export interface Status {
  version: string | null;
  /** Which login will be billed. */
  login: string | null;
  /** The cause, and the command that mends it. */
  problem: string | null;
}

/** The part of a backend that is loaded only when it is used. Failures are thrown as `Failed`. */
export interface Driver {
  ask(call: Call): Promise<Answer>;
  status(signal: AbortSignal): Promise<Status>;
}

/** A backend with its settings applied. Making one starts no process and loads no library. */
export interface Backend {
  name: string;
  /** Where its program or its server is. */
  path: string | null;
  model: string | null;
  /** The maker of its default model, if that is fixed. */
  family: string | null;
  /** What else decides which model answers: a command line, a provider, an address. */
  route: string;
  /** Variables that hold its key. A rest ends when they change. */
  keyVariables: string[];
  needsNetwork: boolean;
  readsFiles: boolean;
  concurrency: number;
  batchBytes: number;
  /** Why it cannot work as it is installed or configured. */
  obstacle: Failure | null;
  load(): Promise<Driver>;
}
