import { join } from 'node:path';
import { readCachedJson, writeAtomic } from '../support/files.js';

/** Written by `setup install`. Automatic reviews run only in repositories that have it. */
export interface Installation {
  version: 1;
  /** The reviewers that the user accepted, each with the model that it had then. */
  accepted: Record<string, string | null>;
  /** Where each reviewer's CLI was, because editors run hooks with a bare PATH. */
  paths: Record<string, string>;
}

export function installationPath(stateDir: string): string {
  return join(stateDir, 'installation.json');
}

export function readInstallation(stateDir: string): Installation | null {
  const stored = readCachedJson<Partial<Installation>>(installationPath(stateDir));
  return stored && { version: 1, accepted: stored.accepted ?? {}, paths: stored.paths ?? {} };
}

export function writeInstallation(stateDir: string, installation: Installation): void {
  writeAtomic(installationPath(stateDir), `${JSON.stringify(installation, null, 2)}\n`, { durable: true });
}
