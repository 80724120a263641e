import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { everyByte, recordingPackage } from './installed.js';

const SHIM = '.local/share/adversarial-review/bin/gh';

/** The real gh's part is played by a script that logs each run, prints the body it was given and exits 3. */
async function withShim() {
  const box = await sandbox();
  const tool = recordingPackage(box);
  const shim = join(box.home, SHIM);
  const log = join(box.root, 'gh-runs');
  box.script(
    join(box.bin, 'gh'),
    `echo "$*" >>'${log}'; for last; do :; done
case $last in *-) cat ;; /*) cat "$last" ;; esac; exit 3`,
  );
  await tool.setup(['install']);
  box.env.PATH = `${dirname(shim)}:${box.env.PATH}`;
  const runs = () => (existsSync(log) ? box.read(log).trimEnd().split('\n') : []);
  return { box, tool, shim, runs, gh: (args, options) => box.exec(shim, args, options) };
}

test('only a pull request in an installed repository starts Node', async () => {
  const { box, tool, gh, runs, shim } = await withShim();
  expect(box.read(shim).slice(0, 200)).toContain('adversarial-review gh shim');
  const passed = [
    '',
    'pr list',
    'issue create',
    'pr view create',
    'help pr create',
    'pr create --help',
    'pr new -dh',
  ];
  const reviewed = [
    'pr create',
    'pr new -f',
    '-R a/b pr create',
    'pr --repo a/b create',
    'pr -Ra/b new -dt --help',
  ];
  for (const line of [...passed, ...reviewed]) expect((await gh(line.split(' '))).exitCode).toBe(3);
  await gh(['pr', 'create'], { cwd: box.root });
  await gh(['pr', 'create'], { env: { ADVERSARIAL_REVIEW_IN_GH: '1' } });
  expect(tool.calls().map(({ args }) => args.join(' '))).toEqual(reviewed.map((line) => `hook gh ${line}`));
  expect(tool.calls()[0].env.ADVERSARIAL_REVIEW_GH).toBe(join(box.bin, 'gh'));
  expect(runs()).toEqual([...passed, ...reviewed, 'pr create', 'pr create']);
  expect(readdirSync(box.tmp)).toEqual([]);
});

test('gh runs once, with its stdin and exit code, however the CLI dies', async () => {
  const { box, tool, gh, runs, shim } = await withShim();
  const input = 'First\n\n\tlast, with no newline';
  const expected = { exitCode: 3, stdout: input };
  const deaths = [{ RECORDER_EXIT: '70' }, { RECORDER_EXIT: '0' }, { RECORDER_SIGNAL: 'SIGKILL' }];
  for (const death of deaths) {
    const env = { ...death, RECORDER_READS: '1' };
    expect(await gh(['pr', 'create', '--body-file', '-'], { input, env })).toMatchObject(expected);
  }
  expect(await gh(['pr', 'create', '-dF-'], { input })).toMatchObject(expected);
  const substitution = ['-c', '"$0" pr create -F <(printf %s "$1")', shim, input];
  expect(await box.exec('bash', substitution, { env: deaths[0] })).toMatchObject(expected);
  expect(await gh(['pr', 'create', '-F', '-'], { input, env: { TMPDIR: '/nowhere' } })).toMatchObject(
    expected,
  );
  rmSync(tool.root, { recursive: true });
  expect(await gh(['pr', 'create', '-F', '-'], { input })).toMatchObject(expected);
  expect(runs()).toHaveLength(7);
  expect(readdirSync(box.tmp)).toEqual([]);
});

test('a stdin that stays open is not waited for', async () => {
  const { gh } = await withShim();
  expect((await gh(['pr', 'create', '-t', '-', '-f'], { stdin: 'pipe' })).exitCode).toBe(3);
});

test('no pull request is made after "stop", Ctrl-C or a kill', async () => {
  const { box, tool, gh, runs } = await withShim();
  expect((await gh(['pr', 'create'], { env: { RECORDER_EXIT: '75' } })).exitCode).toBe(75);
  for (const [stop, code] of [
    [(pid) => process.kill(-pid, 'SIGINT'), 130],
    [(pid) => process.kill(pid, 'SIGTERM'), 143],
  ]) {
    const earlier = tool.calls().length;
    const running = gh(['pr', 'create'], { env: { RECORDER_HANGS: '1' } });
    await vi.waitUntil(() => tool.calls().length > earlier, 20_000);
    stop(running.pid);
    expect((await running).exitCode).toBe(code);
    expect(() => process.kill(tool.calls().at(-1).pid, 0)).toThrow('ESRCH');
  }
  expect(runs()).toEqual([]);
  expect(readdirSync(box.tmp)).toEqual([]);
});

test('it skips copies of itself, does not loop with another wrapper, and says when gh is missing', async () => {
  const { box, gh, runs, shim } = await withShim();
  const [copy, wrapper] = [join(box.root, 'copy'), join(box.root, 'wrapper')];
  box.script(join(copy, 'gh'), box.read(shim).replace(/.*\n/, ''));
  box.script(join(wrapper, 'gh'), `PATH=$(echo "$PATH" | sed 's|${wrapper}:||'); exec gh "$@" wrapped`);
  await gh(['status'], { env: { PATH: `${dirname(shim)}:${copy}:${wrapper}:${box.env.PATH}` } });
  expect(runs()).toEqual(['status wrapped']);
  expect((await gh(['status'], { env: { PATH: dirname(shim) } })).exitCode).toBe(127);
});

test('--no-gh holds for one repository, and the shim goes with the last', async () => {
  const { box, tool, gh, shim } = await withShim();
  const cwd = join(box.root, 'second');
  await box.git('init', cwd);
  await tool.setup(['install', '--no-gh'], { cwd });
  await gh(['pr', 'create'], { cwd });
  expect(tool.calls()).toEqual([]);
  await tool.setup(['install'], { cwd });
  await tool.setup(['uninstall']);
  await gh(['pr', 'create'], { cwd });
  expect(tool.calls()).toHaveLength(1);
  await tool.setup(['uninstall'], { cwd });
  expect(existsSync(dirname(shim))).toBe(false);
});

test('the shell profile changes only when asked, and changes back', async () => {
  const box = await sandbox();
  const profile = join(box.home, '.bashrc');
  box.script(join(box.bin, 'gh'), 'true');
  box.write({ [profile]: 'alias l=ls' });
  box.env.SHELL = '/bin/bash';
  const before = everyByte(box.home);
  expect((await box.cli(['setup', '--yes'])).stdout).toContain('--edit-profile');
  expect(box.read(profile)).toBe('alias l=ls');
  expect((await box.cli(['setup', 'verify'])).stdout).toMatch(/problem.*shim.*--edit-profile/);

  await box.cli(['setup', 'install', '--edit-profile']);
  await box.cli(['setup', 'install', '--edit-profile']);
  expect(box.read(profile).match(/export PATH/g)).toHaveLength(1);
  expect((await box.exec('sh', ['-c', '. "$0"; command -v gh', profile])).stdout).toBe(join(box.home, SHIM));
  await box.cli(['setup', 'uninstall']);
  expect(everyByte(box.home)).toEqual(before);
});
