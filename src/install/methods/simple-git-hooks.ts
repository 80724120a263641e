import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { readText } from '../../support/files.js';
import { editFile } from '../edits.js';
import { withJsonValue } from '../json-edit.js';
import type { HookEvent } from '../scripts.js';
import { shown, type Placement, type Site } from '../site.js';
import { hookText, inHookFile, isOurHook } from './hook-file.js';
import { byHand, hasLine, hookLine, withHookLine } from './line.js';

const KEY = 'simple-git-hooks';
// In the order that it looks for them, before package.json.
const FILES = ['cjs', 'js', 'mjs', 'json'].flatMap((extension) => [
  `.${KEY}.${extension}`,
  `${KEY}.${extension}`,
]);

const readJson = (path: string) => parse(readText(path) ?? '') as Record<string, unknown> | undefined;

function findConfig(root: string): { path: string; keys: string[] } | null {
  const own = FILES.map((name) => join(root, name)).find(existsSync);
  if (own) return { path: own, keys: [] };
  const manifest = join(root, 'package.json');
  const value = readJson(manifest)?.[KEY];
  if (typeof value === 'string') return { path: join(root, value), keys: [] };
  return value ? { path: manifest, keys: [KEY] } : null;
}

/** simple-git-hooks overwrites or deletes every hook file at each install, so the line goes in its configuration. */
export function inSimpleGitHooks(site: Site, event: HookEvent): Placement | null {
  const config = findConfig(site.repository.root);
  if (!config) return null;
  const { path, keys } = config;
  const name = shown(site.repository, path);
  const hook = join(site.directory, event);
  const configured = hasLine(readText(path), event);
  const generated = hookText(hook);
  const placement = {
    where: `a line in ${name}, for simple-git-hooks`,
    file: isOurHook(hook) ? hook : undefined,
    active: configured && (isOurHook(hook) || hasLine(generated, event)),
  };
  // Until it next writes the hook, the hook needs the line too.
  const updateHook = () =>
    generated.includes('SIMPLE_GIT_HOOKS') || hasLine(generated, event)
      ? editFile(site.stateDir, hook, (text) => withHookLine(text, event))
      : inHookFile(site, event).apply();

  if (configured) return { ...placement, apply: updateHook };
  if (!path.endsWith('.json') || !existsSync(path))
    return {
      ...placement,
      todo: byHand(`The "${event}" command in ${name}`, 'needs your edit', event),
      apply() {},
    };
  return {
    ...placement,
    shared: { path, by: 'team' },
    apply() {
      const commands = (keys.length ? readJson(path)?.[KEY] : readJson(path)) as
        Record<string, string> | undefined;
      const command = [hookLine(event), commands?.[event]].filter(Boolean).join('\n');
      editFile(site.stateDir, path, (text) => withJsonValue(text ?? '', [...keys, event], command));
      return updateHook();
    },
  };
}
