import { delimiter } from 'node:path';
import which from 'which';
import type { Endpoint } from '../model/config.js';
import type { Backend } from './backend.js';
import { searchPath } from './environment.js';
import { failure } from './failure.js';
import { ollamaHost } from './ollama/host.js';
import { failureOf } from './reviewer.js';
import type { Choice, Vendor } from './vendor.js';

// The four kinds of backend. Each loads its driver only when it is first asked.

const PROGRAM = { readsFiles: true, concurrency: 3, batchBytes: 160_000 };
const SERVER = { family: null, needsNetwork: true, readsFiles: false };

/** `recorded` is where `setup` found the CLI: editors run hooks with a bare PATH. */
export function vendorBackend(vendor: Vendor, configured: string | null, recorded?: string): Backend {
  const { name, family, keyVariables } = vendor;
  const find = (program: string) =>
    which.sync(program, { nothrow: true, path: searchPath().join(delimiter) || '/bin' });
  const path = find(name) ?? (recorded ? find(recorded) : null);
  let obstacle = path
    ? null
    : failure('missing', `not installed. To install it: npm install -g ${vendor.package}`);
  let choice: Choice = { model: configured, route: '' };
  try {
    if (path) choice = vendor.choose(configured);
  } catch (error) {
    obstacle = failureOf(error);
  }
  return {
    ...PROGRAM,
    name,
    family,
    keyVariables,
    path,
    obstacle,
    needsNetwork: true,
    ...choice,
    load: async () => (await import('./vendor-driver.js')).vendorDriver(vendor, path ?? name, choice.model),
  };
}

export function commandBackend(name: string, command: string, model: string | null): Backend {
  return {
    ...PROGRAM,
    name,
    model,
    path: null,
    family: null,
    route: command,
    keyVariables: [],
    needsNetwork: false,
    obstacle: null,
    load: async () => (await import('./command.js')).commandDriver(name, command),
  };
}

export function endpointBackend(name: string, endpoint: Endpoint): Backend {
  const { url, model, api_key_env: variable } = endpoint;
  const unset = variable && !process.env[variable];
  return {
    ...SERVER,
    name,
    model,
    path: url,
    route: url,
    concurrency: 2,
    batchBytes: 60_000,
    keyVariables: variable ? [variable] : [],
    obstacle: unset
      ? failure('logged-out', `not logged in: ${variable} is not set. Export the key in it.`)
      : null,
    load: async () => (await import('./endpoint.js')).endpointDriver(name, endpoint),
  };
}

export function ollamaBackend(model: string | null): Backend {
  const host = ollamaHost();
  const unchosen = 'no model chosen. Set "models: {ollama: NAME}" to one that "ollama list" shows.';
  return {
    // One machine answers one prompt at a time, and its memory limits the context.
    ...SERVER,
    name: 'ollama',
    model,
    path: host,
    route: host,
    concurrency: 1,
    batchBytes: 24_000,
    keyVariables: ['OLLAMA_API_KEY'],
    obstacle: model ? null : failure('missing', unchosen),
    load: async () => (await import('./ollama/driver.js')).ollamaDriver(host, model ?? ''),
  };
}
