import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { overrides } from './login.js';
import { codexHome } from './vendor.js';

/** How far Codex looks. */
const DEPTH = 6;

/** Turns off every skill: `$name` in a diff would send the skill of that name, and no one setting stops it. */
export function skillsOff(): string[] {
  const files = [join(homedir(), '.agents/skills'), join(codexHome(), 'skills')].flatMap((root) =>
    skillFiles(root, DEPTH),
  );
  return overrides({
    'skills.include_instructions': false,
    'skills.bundled.enabled': false,
    'skills.config': [...new Set(files)].map((path) => ({ path, enabled: false })),
  });
}

function skillFiles(directory: string, depth: number): string[] {
  const own = join(directory, 'SKILL.md');
  const deeper = depth === 0 ? [] : subdirectories(directory).flatMap((path) => skillFiles(path, depth - 1));
  return existsSync(own) ? [realpathSync(own), ...deeper] : deeper;
}

function subdirectories(directory: string): string[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
      .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
      .map(({ name }) => join(directory, name));
  } catch {
    // What we cannot list, Codex cannot either.
    return [];
  }
}
