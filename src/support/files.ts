import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf } from '../model/errors.js';

/** A UTF-8 file without its byte order mark, or null if there is none. */
export function readText(path: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw error;
  }
}

/** For data that can be made again: a missing or damaged file reads as null. */
export function readCachedJson<T>(path: string): T | null {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as T;
  } catch {
    return null;
  }
}

export function makePrivateDirectory(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** Replaces a file in one step. `durable` also flushes it to the disk, for what cannot be made again. */
export function writeAtomic(path: string, text: string, { durable = false } = {}): void {
  makePrivateDirectory(dirname(path));
  writeFileAtomic.sync(path, text, { fsync: durable });
}

const temporaries = new Set<string>();

/** A private directory that is removed when this process exits, if not before. */
export function temporaryDirectory(): string {
  if (!process.listeners('exit').includes(removeTemporaries)) process.on('exit', removeTemporaries);
  const path = mkdtempSync(join(tmpdir(), 'adversarial-review-'));
  temporaries.add(path);
  return path;
}

export function removeDirectory(path: string): void {
  temporaries.delete(path);
  rmSync(path, { recursive: true, force: true });
}

function removeTemporaries(): void {
  temporaries.forEach(removeDirectory);
}

/** Whether `path` is `directory` or lies under it. Resolve symlinks first. */
export function isInside(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
