import { existsSync } from 'node:fs';
import which from 'which';
import { readText } from '../../support/files.js';
import { editFile, editGenerated, editSettings, type Edit } from './edits.js';
import { HARNESS_NAMES, harnesses, type HarnessName } from './harnesses.js';
import { addToList, listAt, removeAt } from './json-list.js';
import { harnessFileText, SANDBOX_EXCLUSION } from './texts.js';
import { launcherPath, launcherText, mentionsHook, withHook, withoutHook } from './tool-hooks.js';

const EXCLUSIONS = ['sandbox', 'excludedCommands'];

export function foundHarnesses(): HarnessName[] {
  return HARNESS_NAMES.filter(
    (name) => existsSync(harnesses()[name].home) || which.sync(name, { nothrow: true }),
  );
}

/** Each file of these harnesses once: several share one skill. */
function filesOf(names: readonly HarnessName[]) {
  return new Map(names.flatMap((name) => harnesses()[name].files).map(({ path, kind }) => [path, kind]));
}

function hooksOf(names: readonly HarnessName[]) {
  return names.flatMap((name) => {
    const { hook } = harnesses()[name];
    return hook ? { name, hook } : [];
  });
}

const exclusionIndex = (settings: string) => listAt(settings, EXCLUSIONS).indexOf(SANDBOX_EXCLUSION);

export function hasSandboxExclusion(): boolean {
  return hooksOf(['claude']).some(({ hook }) => readText(hook.settings)?.includes(`"${SANDBOX_EXCLUSION}"`));
}

export function installAgents(names: HarnessName[], { sandboxExclusion = false } = {}): Edit[] {
  const hooks = hooksOf(names);
  return [
    ...[...filesOf(names)].map(([path, kind]) => editGenerated(path, harnessFileText(kind))),
    ...(hooks.length ? [editFile(launcherPath(), launcherText)] : []),
    ...hooks.map(({ name, hook }) =>
      editSettings(hook.settings, (text) => {
        const exclude = name === 'claude' && sandboxExclusion && exclusionIndex(text) < 0;
        return withHook(exclude ? addToList(text, EXCLUSIONS, SANDBOX_EXCLUSION) : text, name, hook);
      }),
    ),
  ];
}

/** Takes out what `installAgents` added, except what a harness that was not named still uses. */
export function removeAgents(names: readonly HarnessName[]): Edit[] {
  const stillUsed = filesOf(foundHarnesses().filter((name) => !names.includes(name)));
  const edits = [
    ...[...filesOf(names).keys()]
      .filter((path) => !stillUsed.has(path))
      .map((path) => editGenerated(path, null)),
    ...hooksOf(names).map(({ hook }) =>
      editSettings(hook.settings, (text) => {
        const rest = withoutHook(text, hook);
        return exclusionIndex(rest) < 0 ? rest : removeAt(rest, [...EXCLUSIONS, exclusionIndex(rest)]);
      }),
    ),
  ];
  if (!hooksOf(HARNESS_NAMES).some(({ hook }) => mentionsHook(readText(hook.settings) ?? '')))
    edits.push(editFile(launcherPath(), () => null));
  return edits.filter(({ result }) => result !== 'unchanged');
}
