import { lstatSync } from 'node:fs';
import which from 'which';
import { template } from '../../package-files.js';
import { dataDirectory } from '../../support/directories.js';
import { readText } from '../../support/files.js';
import { editFile } from '../edits.js';
import type { HookEvent } from '../scripts.js';
import { shown, type Placement, type Site } from '../site.js';

const SHELL = /^#!.*\b(sh|bash|dash|zsh|ksh|ash)\b/;

// husky 8 starts the script over from its helper; simple-git-hooks and lefthook first offer a way to skip it.
const PREAMBLES = [
  /^[^]*?\/husky\.sh"?\r?\n/,
  /^[^]*?SIMPLE_GIT_HOOKS_RC"\nfi\n\n/,
  /^[^]*?\n(?=call_lefthook run)/,
  /^#!.*(\n|$)/,
];

/** Runs our hook from someone else's script. It names no machine, and does nothing where setup was not run. */
export const hookLine = (event: HookEvent): string => template('install/hook-line.sh', { event }).trimEnd();

export function hasLine(text: string | null, event: HookEvent): boolean {
  return !!text
    ?.split('\n')
    .some((line) => !/^\s*#/.test(line) && line.includes(`review_state/${event}.include`));
}

/** The line goes first, because the script may use up stdin or end with `exec`. */
export function withHookLine(text: string | null, event: HookEvent, line = hookLine(event)): string {
  const script = text ?? '#!/bin/sh\n';
  if (hasLine(script, event)) return script;
  const preamble = PREAMBLES.map((pattern) => pattern.exec(script)?.[0]).find(Boolean) ?? '';
  const gap = !preamble || preamble.endsWith('\n') ? '' : '\n';
  return `${preamble}${gap}${line}\n${script.slice(preamble.length)}`;
}

export const isExecutable = (path: string): boolean =>
  process.platform === 'win32' || which.sync(path, { nothrow: true }) !== null;

function obstacle(path: string): string | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  // A link usually leads to one script for every event.
  if (!stats.isFile()) return 'is not a plain file';
  const text = readText(path) ?? '';
  if (text.includes('\0') || (text.startsWith('#!') && !SHELL.test(text))) return 'is not a shell script';
  return null;
}

export function byHand(name: string, why: string, event: HookEvent): string {
  return `${name} ${why}. Make it run this sh line first, with the hook's arguments and stdin:\n  ${hookLine(event)}`;
}

/** Our line in a script that others use too. */
export function inSharedScript(site: Site, event: HookEvent, path: string): Placement {
  const name = shown(site.repository, path);
  const by = site.sharing === 'global' ? 'global' : 'team';
  const where = `a line in ${name}`;
  const problem = obstacle(path);
  const text = lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ? null : readText(path);
  if (hasLine(text, event)) return { where, active: true, apply() {} };
  if (problem) return { where, active: false, todo: byHand(name, problem, event), apply() {} };
  const owner = by === 'global' ? dataDirectory() : site.stateDir;
  return {
    where,
    active: false,
    shared: { path, by },
    apply: () => editFile(owner, path, (script) => withHookLine(script, event), { executable: true }),
  };
}
