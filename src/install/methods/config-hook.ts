import type { HookEvent } from '../scripts.js';
import type { Placement, Site } from '../site.js';
import { hookLine } from './line.js';

const section = (event: HookEvent) => `hook.adversarial-review-${event}`;

/** A hook in the repository's git configuration, which no hook manager sees or rewrites. */
export function inGitConfig({ repository, configHooks }: Site, event: HookEvent): Placement {
  // git puts the hook's arguments after the command.
  const settings = Object.entries({
    event,
    command: `review() { review_from_config=1; ${hookLine(event)}; }; review`,
  });
  const missing = settings.filter(([key, value]) => configHooks.get(`${section(event)}.${key}`) !== value);
  const disabled = /^(false|no|off|0)$/i.test(configHooks.get(`${section(event)}.enabled`) ?? '');
  return {
    where: `${section(event)} in git's configuration`,
    active: !missing.length && !disabled,
    unobtrusive: true,
    todo: disabled ? `It is switched off. Run "git config --unset ${section(event)}.enabled".` : undefined,
    async apply() {
      for (const [key, value] of missing)
        await repository.git(['config', '--local', '--replace-all', `${section(event)}.${key}`, value]);
    },
  };
}

export async function removeFromGitConfig(
  { repository, configHooks }: Site,
  event: HookEvent,
): Promise<void> {
  if ([...configHooks.keys()].some((key) => key.startsWith(`${section(event)}.`)))
    await repository.git(['config', '--local', '--remove-section', section(event)]);
}
