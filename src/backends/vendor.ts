import { messageOf } from '../model/errors.js';
import { readText } from '../support/files.js';
import type { Answer, Call, Status } from './backend.js';
import { Failed, failure, oneLine } from './failure.js';
import type { Invocation, Output } from './process.js';
import type { Failure, FailureKind } from './types.js';

export interface Choice {
  /** Null for the CLI's built-in default. */
  model: string | null;
  /** The provider or gateway that the user's own settings name. */
  route: string;
}

/** What is known of a vendor's CLI before its adapter is loaded. */
export interface Vendor {
  name: string;
  package: string;
  /** The version that the contract tests run. */
  tested: string;
  /** The first version with every flag that we pass, where that is known. */
  oldest?: string;
  family: string | null;
  keyVariables: string[];
  /** A sentence that says how to log in. */
  logIn: string;
  /** Applies the user's own settings for this CLI. Throws `Failed` if it cannot be used with them. */
  choose(configured: string | null): Choice;
  load(): Promise<{ adapter: Adapter }>;
}

/** One use of an installed CLI. */
export interface Session {
  path: string;
  model: string | null;
  /** The working directory. */
  directory: string;
  /** A private directory that lasts as long as this session. */
  scratch: string;
  /** Writes a file in `scratch`, and returns its path. */
  file(name: string, text: string): string;
  run(invocation: Invocation): Promise<Output>;
  /** Words an error of the CLI's own. Its kind is worked out from the message unless it is given. */
  explain(said: string, details?: { status?: number | null; kind?: FailureKind }): Failure;
  /** The same for a run that gave neither an answer nor an error in its usual format. */
  crashed(output: Output): Failure;
}

export interface Adapter {
  ask(session: Session, call: Call): Promise<Answer>;
  /** Never calls a model. Throws `Failed` when it is known that a review would fail. */
  login(session: Session): Promise<Status['login']>;
}

/**
 * One of the user's settings files for a CLI, or `{}` if there is none. A damaged one is a failure:
 * it may name a provider, and code must not go to the vendor's default instead.
 */
export function readOwnSettings<T extends object>(
  path: string,
  parse: (text: string) => unknown,
): Partial<T> {
  try {
    const text = readText(path);
    return text?.trim() ? (parse(text) ?? {}) : {};
  } catch (error) {
    // Parsers go on to quote the file, which can hold a key.
    const cause = oneLine(messageOf(error).split(/[\n,]/)[0] ?? '');
    throw new Failed(failure('incompatible', `cannot read ${path}: ${cause}. Mend that file.`));
  }
}

/** The named keys of an object, where it has them. */
export function pick(source: object, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(source).filter(([key]) => keys.includes(key)));
}
