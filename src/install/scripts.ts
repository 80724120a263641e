import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { CLI_PATH, packageText } from '../package-files.js';
import { readText } from '../support/files.js';
import { shellQuote } from '../support/text.js';

export const EVENTS = ['pre-push', 'post-commit'] as const;
export type HookEvent = (typeof EVENTS)[number];

/** A path as sh wants it, also in Git for Windows. */
export function shellPath(path: string): string {
  return shellQuote(path.replaceAll(sep, '/'));
}

/** A script from `hooks/`, made to stand alone: its libraries inlined, and this Node and this CLI named. */
export function renderScript(name: string): string {
  const paths = { node: process.execPath, cli: CLI_PATH };
  return packageText(`hooks/${name}`)
    .replace(/^# shellcheck source=.*\n\. (.*)\n/gm, (_, library: string) =>
      packageText(library).replace(/^# shellcheck.*\n/, ''),
    )
    .replace(/'\{\{(node|cli)\}\}'/g, (_, key: keyof typeof paths) => shellPath(paths[key]));
}

/** Cuts an installed hook into our part and the lines that someone has added to its end. */
export function splitHook(text: string): [ours: string, added: string] {
  const end = /^[^]*?\n# Lines of your own go below.*\n/.exec(text)?.[0].length ?? text.length;
  return [text.slice(0, end), text.slice(end)];
}

/** Replaces the file in one step, because sh reads a running script piece by piece. */
export function writeScript(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  if (readText(path) !== text) writeFileAtomic.sync(path, text, { mode: 0o755 });
  chmodSync(path, 0o755);
}

/** Why an installed copy of a script needs writing again, or null. Another Node is fine while it exists. */
export function staleness(path: string, name: string): string | null {
  const text = readText(path);
  if (text === null) return 'is gone';
  const nodeLine = /^ +_node=(.*)$/m;
  if (splitHook(text)[0].replace(nodeLine, '') !== renderScript(name).replace(nodeLine, ''))
    return 'was edited, or written by another copy or version of adversarial-review';
  const node = nodeLine.exec(text)?.[1]?.replace(/^'|'$/g, '').replaceAll(`'\\''`, "'");
  return node && !existsSync(node) ? `starts ${node}, which is gone` : null;
}
