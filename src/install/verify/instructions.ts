import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Repository } from '../../git/repository.js';
import { splitOutput } from '../../git/run.js';
import { readText } from '../../support/files.js';
import { problem, type Check } from './check.js';

const MARKER = '<!-- adversarial-review:pre-pr -->';
const CREATES_PULL_REQUEST = /\bgh(\s+(-R|--repo)[ =]?\S+)?\s+pr(\s+(-R|--repo)[ =]?\S+)?\s+(create|new)\b/;

const PATTERNS = [
  ...['AGENTS', 'AGENTS.override', 'CLAUDE', 'GEMINI', 'SKILL'].map((name) => `**/${name}.md`),
  ...['agents', 'claude', 'codex', 'cursor', 'gemini', 'opencode'].map((name) => `**/.${name}/**/*.md`),
  ...['agents', 'instructions', 'prompts'].map((name) => `.github/${name}/**/*.md`),
  '**/skills/**/*.md',
  '**/.cursor/rules/**/*.mdc',
  '.gemini/commands/**/*.toml',
  '.github/copilot-instructions.md',
];

/** Skills and agent instructions that open a pull request without asking for a review first. */
export async function checkInstructions({ git, root, bare }: Repository): Promise<Check[]> {
  if (bare) return [];
  const pathspecs = PATTERNS.map((pattern) => `:(top,glob)${pattern}`);
  const listed = await git([
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...pathspecs,
  ]);
  const read = (name: string) =>
    (statSync(join(root, name), { throwIfNoEntry: false })?.isFile() && readText(join(root, name))) || '';
  // The block in a skill's SKILL.md covers the files that the skill refers to.
  const inCoveredSkill = (directory: string): boolean =>
    directory !== '.' &&
    (read(`${directory}/SKILL.md`).includes(MARKER) || inCoveredSkill(posix.dirname(directory)));

  return [...new Set(splitOutput(listed, '\0'))].flatMap((name) => {
    const text = read(name);
    const at = text.search(CREATES_PULL_REQUEST);
    if (at < 0 || text.includes(MARKER) || inCoveredSkill(posix.dirname(name))) return [];
    const line = text.slice(0, at).split('\n').length;
    return problem(
      `${name}:${line} runs "gh pr create" without the pre-PR block. Add the output of: adversarial-review commands --block`,
    );
  });
}
