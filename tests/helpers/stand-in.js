import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('stand-in-program.js', import.meta.url));

/**
 * Configures scripted `commands` reviewers in a sandbox. `scripts` maps a reviewer's name to its script, which
 * maps a role to a step, or to a list of steps of which the last repeats. A step is the answer itself (an object
 * or a string), or `{ answer, sleepMs, exit, stderr, when, otherwise }`; `when` is text that the prompt must hold.
 * Unscripted, a reviewer finds nothing, agrees with every finding and defends none.
 */
export function standIns(box, scripts, settings = {}) {
  const directory = join(box.root, 'stand-ins');
  mkdirSync(join(directory, 'calls'), { recursive: true });
  const script = (name, steps) => box.write({ [join(directory, `${name}.json`)]: JSON.stringify(steps) });
  const commands = {};
  for (const [name, steps] of Object.entries(scripts)) {
    script(name, steps);
    commands[name] = `"${process.execPath}" "${PROGRAM}" "${directory}" ${name}`;
  }
  box.configure({ reviewers: Object.keys(scripts), commands, ...settings });

  /** Every call so far, oldest first: `{ name, role, prompt, cwd, env, pid, files }`. */
  function calls(role) {
    const folder = join(directory, 'calls');
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    const all = names.sort().map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
    return all.filter((call) => !role || call.role === role);
  }
  return { commands, calls, script };
}
