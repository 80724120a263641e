import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { isTracked } from '../../git/queries.js';
import { isInside, readText } from '../../support/files.js';
import { editFile } from '../edits.js';
import { excludeFile, excluding } from '../exclude.js';
import { withJsonValue } from '../json-edit.js';
import { shellPath, type HookEvent } from '../scripts.js';
import { shown, type Placement, type Site } from '../site.js';
import { chainedHook, hookText, inHookFile, isOurHook, isPresent } from './hook-file.js';
import { hasLine, hookLine, withHookLine } from './line.js';

const SCRIPT = 'adversarial-review';
// A script, not a command: lefthook skips commands when HEAD has nothing to push, whatever else is pushed.
const ENTRY = { runner: 'sh', use_stdin: true };

function findConfig(root: string, name: string): string | undefined {
  return ['yml', 'yaml', 'json', 'jsonc', 'toml']
    .flatMap((extension) =>
      ['', '.', '.config/'].map((prefix) => join(root, `${prefix}${name}.${extension}`)),
    )
    .find(existsSync);
}

function withEntry(path: string, text: string | null, event: HookEvent): string {
  // Without `follow`, lefthook holds the output back until the review is over.
  const values: [string[], unknown][] = [
    [[event, 'follow'], true],
    [[event, 'scripts', SCRIPT], ENTRY],
  ];
  if (/\.jsonc?$/.test(path))
    return values.reduce((json, [keys, value]) => withJsonValue(json, keys, value), text ?? '');
  const document = parseDocument(text ?? '');
  for (const [keys, value] of values) {
    // A key with nothing after it holds null, under which nothing can be set.
    for (const parent of [keys.slice(0, 1), keys.slice(0, -1)])
      if (document.hasIn(parent) && !document.getIn(parent)) document.deleteIn(parent);
    document.setIn(keys, value);
  }
  return document.toString({ lineWidth: 0 });
}

function hasEntry(path: string, event: HookEvent): boolean {
  const text = readText(path) ?? '';
  if (path.endsWith('.toml')) return text.includes(SCRIPT) && text.includes(event);
  return parseDocument(text).hasIn([event, 'scripts', SCRIPT]);
}

/** lefthook stops running a hook file that is not its own, so ours becomes a script in its local configuration. */
export async function inLefthook(site: Site, event: HookEvent): Promise<Placement | null> {
  const { repository, stateDir, directory } = site;
  const { root } = repository;
  const hook = join(directory, event);
  const owned = hookText(hook).includes('call_lefthook');
  const main = findConfig(root, 'lefthook');
  // While the place is free our own file fills it, and the script is ready for when lefthook takes it.
  const free =
    site.sharing === 'private' && (!isPresent(hook) || isOurHook(hook)) && !chainedHook(directory, event);
  if (!owned && !(main && free && event === 'pre-push')) return null;

  const local = findConfig(root, 'lefthook-local') ?? join(root, 'lefthook-local.yml');
  const settings = [local, main ?? local].map(readText).join('\n');
  const chosen = /^[\s{"']*source_dir_local["']?\s*[:=]\s*["']?([^"'\s,]+)/m.exec(settings)?.[1];
  const script = resolve(root, chosen ?? '.lefthook-local', event, SCRIPT);
  const name = shown(repository, local);
  const entered = hasEntry(local, event);
  const tracked = await isTracked(repository, root, name);
  const editable = !local.endsWith('.toml') && isInside(root, script);
  if (!owned && (tracked || !editable)) return null;

  const create = (path: string, change: (text: string | null) => string, executable = false) => {
    if (!existsSync(path))
      editFile(stateDir, excludeFile(repository), (text) => excluding(text, shown(repository, path)));
    editFile(stateDir, path, change, { executable });
  };
  // Linked worktrees lack the untracked local files. This line serves them until lefthook next writes its hook.
  const fallback = `if [ ! -f ${shellPath(shown(repository, script))} ]; then ${hookLine(event)}; fi`;
  const runs = existsSync(script)
    ? entered && hasLine(readText(script), event)
    : hasLine(hookText(hook), event);
  return {
    file: owned ? undefined : hook,
    where: `a script in ${name}, for lefthook`,
    active: owned ? runs : inHookFile(site, event).active,
    shared: tracked && editable && !entered ? { path: local, by: 'team' } : undefined,
    todo:
      editable || entered
        ? undefined
        : `In ${name}, set ${event}.follow to true and ${event}.scripts.${SCRIPT} to ${JSON.stringify(ENTRY)}.`,
    async apply() {
      if (isInside(root, script)) create(script, (text) => withHookLine(text, event), true);
      if (editable && !entered) create(local, (text) => withEntry(local, text, event));
      if (owned) editFile(stateDir, hook, (text) => withHookLine(text, event, fallback));
      else await inHookFile(site, event).apply();
    },
  };
}
