import { join } from 'node:path';
import { CLI_PATH, template } from '../../package-files.js';
import { dataDirectory } from '../../support/directories.js';
import { shellQuote } from '../../support/text.js';
import type { Harness, HarnessName } from './harnesses.js';
import { addToList, listAt, removeAt } from './json-list.js';

type Hook = NonNullable<Harness['hook']>;

const LAUNCHER = 'tool-hook.sh';

export const launcherPath = (): string => join(dataDirectory(), LAUNCHER);

export const mentionsHook = (text: string): boolean => text.includes(`/adversarial-review/${LAUNCHER}`);

export function launcherText(): string {
  return template(`agents/${LAUNCHER}`, { node: shellQuote(process.execPath), cli: shellQuote(CLI_PATH) });
}

/**
 * Names neither Node nor the package, because Codex asks for trust again whenever this changes.
 * `sh` exits 2 if its script is gone, and that would block every command of the agent.
 */
function hookCommand(name: HarnessName): string {
  return `sh -c 'sh "$0" "$1" 2>/dev/null || cat >/dev/null; exit 0' ${shellQuote(launcherPath())} ${name}`;
}

/** Our entries among an event's hooks. The user may have moved one into a group of their own. */
function registered(
  text: string,
  event: string,
): { path: (string | number)[]; alone: boolean; command: string }[] {
  return listAt(text, ['hooks', event]).flatMap((_, group) =>
    listAt(text, ['hooks', event, group, 'hooks']).flatMap((entry, index, all) => {
      const command = String((entry as { command?: string } | null)?.command);
      if (!mentionsHook(command)) return [];
      return { path: ['hooks', event, group, 'hooks', index], alone: all.length === 1, command };
    }),
  );
}

function withoutEvent(text: string, event: string): string {
  const [found] = registered(text, event);
  return found
    ? withoutEvent(removeAt(text, found.alone ? found.path.slice(0, 3) : found.path), event)
    : text;
}

export function withoutHook(text: string, hook: Hook): string {
  return hook.events.reduce(withoutEvent, text);
}

export function withHook(settings: string, name: HarnessName, { events, matcher, timeout }: Hook): string {
  const command = hookCommand(name);
  return events.reduce((text, event) => {
    if (registered(text, event).some((entry) => entry.command === command)) return text;
    const group = { matcher, hooks: [{ type: 'command', command, timeout }] };
    return addToList(withoutEvent(text, event), ['hooks', event], group);
  }, settings);
}
