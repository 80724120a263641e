import { lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { sandbox } from '../../helpers/sandbox.js';

const HOMES = ['.claude', '.codex', '.gemini', '.copilot', '.config/opencode'];
const SKILL = 'skills/adversarial-review/SKILL.md';

async function homeWith(directories, files = {}) {
  const box = await sandbox();
  for (const directory of directories) mkdirSync(join(box.home, directory), { recursive: true });
  for (const [name, text] of Object.entries(files)) box.write({ [join(box.home, name)]: text });
  box.files = () =>
    Object.fromEntries(
      readdirSync(box.home, { recursive: true, withFileTypes: true })
        .filter((entry) => !entry.isDirectory())
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path) => [relative(box.home, path), box.read(path)]),
    );
  box.agents = (...args) => box.cli(['setup', 'agents', ...args]);
  return box;
}

test('installs once, and removal gives back every byte', async () => {
  const box = await homeWith(HOMES, {
    '.claude/settings.json':
      '{\n    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "mine"}]}]}\n}',
    '.gemini/settings.json': '{\n  "theme": "dark" // easier to read\n}\n',
  });
  const before = box.files();
  const first = await box.agents('--sandbox-exclusion');
  expect(first.exitCode).toBe(0);
  expect(first.stdout).toContain('/hooks');
  const installed = box.files();
  const claude = JSON.parse(installed['.claude/settings.json']);
  expect(claude.hooks.PreToolUse.map((group) => group.hooks[0].command)).toEqual([
    'mine',
    expect.stringMatching(/ claude$/),
  ]);
  expect(claude.sandbox).toEqual({ excludedCommands: ['adversarial-review *'] });
  expect(installed['.gemini/settings.json']).toContain('"dark", // easier to read');

  const printed = { claude: `.claude/${SKILL}`, codex: `.agents/${SKILL}`, copilot: `.agents/${SKILL}` };
  printed.gemini = '.gemini/commands/adversarial-review.toml';
  printed.opencode = '.config/opencode/commands/adversarial-review.md';
  for (const [name, path] of Object.entries(printed))
    expect((await box.cli(['commands', '--harness', name], { stripFinalNewline: false })).stdout).toBe(
      installed[path],
    );
  expect(parseToml(installed[printed.gemini]).prompt).toContain('{{args}}');
  expect(parseYaml(installed[printed.claude].split('---')[1]).name).toBe('adversarial-review');

  expect((await box.agents('--sandbox-exclusion')).stdout).not.toContain('written');
  expect(box.files()).toEqual(installed);
  await box.agents('--remove');
  expect(box.files()).toEqual(before);
});

test('touches only the harnesses that it finds, and never the sandbox unasked', async () => {
  const box = await homeWith([]);
  expect(await box.agents()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--harness') });
  box.script(join(box.bin, 'claude'), 'exit 1');
  expect((await box.agents()).stdout).toContain('--sandbox-exclusion');
  expect(Object.keys(box.files()).filter((name) => /agents|codex|gemini/.test(name))).toEqual([]);
  expect(box.files()['.claude/settings.json']).not.toContain('sandbox');
});

test('keeps an edited skill, a damaged settings file and a link', async () => {
  const box = await homeWith(HOMES, { '.gemini/settings.json': '{"a": ', 'dotfiles/claude.json': '{}\n' });
  symlinkSync(join(box.home, 'dotfiles/claude.json'), join(box.home, '.claude/settings.json'));
  const result = await box.agents();
  expect(result.exitCode).toBe(2);
  expect(result.stdout).toMatch(/failed +~\/.gemini\/settings.json: it is not a valid JSON/);
  expect(box.files()['dotfiles/claude.json']).toContain('PreToolUse');

  const edited = box.files()[`.claude/${SKILL}`].replace('# Adversarial review', '# My way');
  box.write({ [join(box.home, '.claude', SKILL)]: edited });
  expect((await box.agents()).stdout).toMatch(/kept +~\/.claude\/skills/);
  await box.agents('--remove');
  expect(box.files()).toMatchObject({ [`.claude/${SKILL}`]: edited, '.gemini/settings.json': '{"a": ' });
  expect(lstatSync(join(box.home, '.claude/settings.json')).isSymbolicLink()).toBe(true);
});

test('removing one harness leaves what the others share', async () => {
  const box = await homeWith(['.codex', '.gemini']);
  await box.agents();
  expect((await box.agents('--remove', '--harness', 'codex')).stdout).toBe('removed    ~/.codex/hooks.json');
});

test('the block holds its marker and the steps of the skill', async () => {
  const box = await homeWith([]);
  const block = (await box.cli(['commands', '--block'])).stdout;
  const skill = (await box.cli(['commands', '--harness', 'codex'])).stdout;
  expect(block).toMatch(/^<!-- adversarial-review:pre-pr -->/);
  expect(skill).toContain(/^1\. .*^6\. [^\n]*/ms.exec(block)[0]);
  expect(block + skill).not.toMatch(/--no-verify|npx|\d+\.\d+\.\d+|\{\{/);
  expect((await box.cli(['commands', '--harness', 'cloud'])).stderr).toContain('Did you mean "claude"');
  expect((await box.cli(['commands'])).exitCode).toBe(2);
});
