// Gemini passes a hook's text to the model only after the command, so it waits here from one hook to the other.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDirectory } from '../../support/directories.js';
import { readText, writeAtomic } from '../../support/files.js';

const KEEP_MS = 24 * 60 * 60 * 1000;

const directory = () => join(cacheDirectory(), 'advice');

export function holdAdvice(key: string, text: string): void {
  writeAtomic(join(directory(), key), text);
  // Advice about a command that the user refused is never collected.
  for (const path of readdirSync(directory()).map((name) => join(directory(), name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > KEEP_MS) rmSync(path, { force: true });
  }
}

export function takeAdvice(key: string): string | null {
  const path = join(directory(), key);
  const text = readText(path);
  rmSync(path, { force: true });
  return text;
}
