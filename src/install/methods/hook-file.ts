import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../support/files.js';
import { EVENTS, renderScript, writeScript, type HookEvent } from '../scripts.js';

const SUFFIX = '.before-adversarial-review';

/** Also true of a dangling link. */
export const isPresent = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false });

export function isOurHook(path: string): boolean {
  return (
    !!lstatSync(path, { throwIfNoEntry: false })?.isFile() &&
    !!readText(path)?.startsWith('#!/bin/sh\n# adversarial-review hook.')
  );
}

function moveWithoutLoss(from: string, to: string): string {
  let target = to;
  for (let count = 1; isPresent(target); count++) target = `${to}${SUFFIX}.${count}`;
  renameSync(from, target);
  return target;
}

/** Writes our hook as `name` in `directory`. A hook that was there moves aside, and runs first. */
export function writeHookFile(directory: string, event: HookEvent, name: string = event): void {
  const path = join(directory, name);
  if (isPresent(path) && !isOurHook(path)) {
    const chained = join(directory + SUFFIX, event);
    mkdirSync(directory + SUFFIX, { recursive: true });
    // Something overwrote our hook since the last time, and so meant to replace the chained one too.
    if (isPresent(chained)) moveWithoutLoss(chained, chained);
    renameSync(path, chained);
  }
  writeScript(path, renderScript(event));
}

export function chainedHook(directory: string, event: HookEvent): string | null {
  const path = join(directory + SUFFIX, event);
  return isPresent(path) ? path : null;
}

/** Removes our hooks and puts back the chained ones. Returns what could not go back under its own name. */
export function removeHookFiles(directory: string): string[] {
  const displaced: string[] = [];
  const putBack = (from: string, to: string) => {
    const target = moveWithoutLoss(from, to);
    if (target !== to) displaced.push(target);
  };
  for (const event of EVENTS) {
    // pre-commit and lefthook rename the hook that they find.
    const ours = ['', '.legacy', '.old'].map((end) => join(directory, event + end)).filter(isOurHook);
    for (const path of ours) rmSync(path);
    const chained = chainedHook(directory, event);
    if (chained) putBack(chained, ours[0] ?? join(directory, event));
  }
  const aside = directory + SUFFIX;
  if (!isPresent(aside)) return displaced;
  for (const entry of readdirSync(aside, { withFileTypes: true })) {
    const path = join(aside, entry.name);
    const isNeighbourLink = entry.isSymbolicLink() ? !entry.name.includes(SUFFIX) : path.endsWith('.lnk');
    if (isNeighbourLink) rmSync(path);
    else putBack(path, join(directory, entry.name));
  }
  rmdirSync(aside);
  return displaced;
}
