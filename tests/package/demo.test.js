import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { finds, until } from '../helpers/project.js';
import { sandbox } from '../helpers/sandbox.js';
import { standIns } from '../helpers/stand-in.js';

const DEMO = fileURLToPath(new URL('../../scripts/demo.js', import.meta.url));
const GUESSABLE = {
  severity: 'high',
  file: 'src/reset.js',
  line: 7,
  claim: 'The reset code can be predicted',
  evidence: 'const code = Math.random().toString(36).slice(2, 8);',
};

const demo = (box, env, args = []) => box.exec(process.execPath, [DEMO, ...args], { env });

function contents(...directories) {
  return directories
    .flatMap((directory) => readdirSync(directory, { recursive: true, withFileTypes: true }))
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .map(([path, isFile]) => [path, isFile && readFileSync(path, 'latin1')]);
}

test('with no reviewer and no git identity, the token is found and the output says that no model ran', async () => {
  const box = await sandbox();
  rmSync(join(box.home, '.gitconfig'));
  const { all, exitCode } = await demo(box);
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/deploy\.sh:2 +A secret/);
  expect(all).toMatch(/no model ran\. Install/);
  expect(all).toContain('[new branch]');
  expect(all).not.toContain('ghp_');
  expect(contents(box.home, box.tmp)).toEqual([]);
});

test("the user's reviewers run, and neither the home nor the repository of a calling hook changes", async () => {
  const box = await sandbox();
  const { calls } = standIns(box, { one: finds(GUESSABLE) }, { mode: 'on-demand' });
  await box.cli(['setup', 'install', '--yes'], { reject: true });
  box.write({
    [join(box.home, '.gitconfig')]: '[commit]\ngpgsign = true\n[core]\nhooksPath = ~/hooks\n',
    [join(box.home, '.local/share/vendor/login')]: 'mine',
    [join(box.home, '.config/git/ignore')]: '*.js\n',
  });
  const before = contents(box.home, box.repo, box.tmp);
  const gitDir = join(box.repo, '.git');
  const hook = { GIT_DIR: gitDir, GIT_WORK_TREE: box.repo, GIT_INDEX_FILE: join(gitDir, 'index') };
  const { all, exitCode } = await demo(box, hook);
  expect(exitCode, all).toBe(0);
  expect(all.split(GUESSABLE.claim)).toHaveLength(2);
  expect(JSON.stringify(calls())).not.toContain('ghp_');
  expect(contents(box.home, box.repo, box.tmp)).toEqual(before);
});

test('a reviewer that keeps its login under XDG_DATA_HOME still finds it', async () => {
  const box = await sandbox();
  box.write({ [join(box.home, '.local/share/vendor/login')]: JSON.stringify({ findings: [GUESSABLE] }) });
  box.script(join(box.bin, 'vendor'), 'cat > /dev/null; cat "$XDG_DATA_HOME/vendor/login"');
  box.configure({ commands: { mine: 'vendor' }, depth: 'quick' });
  const { all } = await demo(box, {}, ['--reviewers', 'mine']);
  expect(all).toContain(GUESSABLE.claim);
  expect(all).toContain('2 of 2 files read');
});

test('a review that outlasts the wait is still shown', async () => {
  const box = await sandbox();
  standIns(
    box,
    { one: { review: { answer: { findings: [GUESSABLE] }, sleepMs: 1500 } } },
    { depth: 'quick' },
  );
  expect((await demo(box, { ADVERSARIAL_REVIEW_WAIT_SECONDS: '0' })).all).toContain(GUESSABLE.claim);
});

test('Ctrl-C stops the reviewer and leaves nothing behind', async () => {
  const box = await sandbox();
  const { calls } = standIns(box, { one: { review: { sleepMs: 600_000 } } });
  const running = demo(box);
  const { pid } = await until(() => calls()[0]);
  process.kill(-running.pid, 'SIGINT');
  expect((await running).exitCode).toBe(130);
  await until(async () => !/^[^Z]/.test((await box.exec('ps', ['-o', 'stat=', '-p', `${pid}`])).stdout));
  expect(contents(box.tmp)).toEqual([]);
});
