#!/usr/bin/env node
// Starts the bundled command. Compiling it would be half of a push's overhead, and Node 20 has no compile
// cache of its own, so V8's compiled code is kept for the commands that run all day.
import { cacheDirectory } from '../support/directories.js';

/** Identifies the bundle. The build fills it in. */
declare const BUNDLE_HASH: string;

// Importing these would also load all that they offer lazily.
const { createHash } = process.getBuiltinModule('node:crypto');
const fs = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const paths = process.getBuiltinModule('node:path');
const { Script } = process.getBuiltinModule('node:vm');

const SEAL_BYTES = 20;
const frequent = /^(?:run|show|pr|hook [a-z-]+)(?= |$)/.exec(process.argv.slice(2, 4).join(' '))?.[0];
const path = frequent && paths.join(cacheDirectory(), 'code', `${process.version} ${frequent}`);

// V8 trusts what it is given, so the seal rules out both a damaged file and another build's.
const sealOf = (code: Buffer) => createHash('sha1').update(BUNDLE_HASH).update(code).digest();

function readCompiled(file: string): Buffer | undefined {
  try {
    const stored = fs.readFileSync(file);
    const code = stored.subarray(SEAL_BYTES);
    return sealOf(code).equals(stored.subarray(0, SEAL_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function keepCompiled(file: string, code: Buffer): void {
  try {
    fs.mkdirSync(paths.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, Buffer.concat([sealOf(code), code]));
  } catch {
    // The next start is only slower.
  }
}

const filename = paths.join(import.meta.dirname, 'command.js');
const cachedData = path ? readCompiled(path) : undefined;
const script = new Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
if (path && (!cachedData || script.cachedDataRejected)) {
  // At exit it also holds every function that was called.
  process.on('exit', () => keepCompiled(path, script.createCachedData()));
}
const start = script.runInThisContext() as (require: NodeJS.Require, url: string) => void;
start(createRequire(filename), import.meta.url);
