import { resolve } from 'node:path';
import { UserError } from '../model/errors.js';
import { readText } from '../support/files.js';
import { switchVariable, variable } from './variables.js';

/** The flags that shape a review, whatever starts it. */
export interface ReviewFlags {
  reviewers?: string;
  agent?: string;
  personas?: string;
  depth?: string;
  timeout?: string;
  includeSelf?: boolean;
  prompt?: string;
  security?: boolean;
  noCache?: boolean;
  verbose?: boolean;
  saveArtifacts?: string;
}

/** Those of them that are no configuration key. */
export interface Switches {
  /** The text of `--prompt`. */
  instructions: string | null;
  security: boolean;
  useCache: boolean;
  verbose: boolean;
  artifactsDir: string | null;
}

export const NO_SWITCHES: Switches = {
  instructions: null,
  security: false,
  useCache: true,
  verbose: false,
  artifactsDir: null,
};

/** Flags, or failing them their variables, as configuration keys. */
export function keysFrom(flags: ReviewFlags): Record<string, unknown> {
  const agent = flags.agent ?? variable('agent');
  const reviewers = flags.reviewers ?? (flags.agent ? undefined : variable('reviewers'));
  return {
    reviewers: agent ? `${reviewers?.replace(/^\s*\[|\]\s*$/g, '') ?? ''},agent` : flags.reviewers,
    commands: agent ? { agent } : undefined,
    personas: flags.personas,
    depth: flags.depth,
    timeout_minutes: flags.timeout ?? variable('timeout'),
    self: (flags.includeSelf ?? switchVariable('includeSelf')) ? 'include' : undefined,
  };
}

function readInstructions(path: string): string {
  const text = readText(resolve(path))?.replaceAll('\r\n', '\n').trim();
  if (text) return text;
  throw new UserError(`--prompt: ${path} is missing or empty. It should hold the review instructions.`);
}

export function switchesFrom(flags: ReviewFlags): Switches {
  const prompt = flags.prompt ?? variable('prompt');
  const artifacts = flags.saveArtifacts ?? variable('saveArtifacts');
  return {
    instructions: prompt ? readInstructions(prompt) : null,
    security: flags.security || (switchVariable('security') ?? false),
    useCache: !(flags.noCache ?? switchVariable('noCache')),
    verbose: flags.verbose ?? switchVariable('verbose') ?? false,
    artifactsDir: artifacts ? resolve(artifacts) : null,
  };
}
