import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { commitAndPush, everyByte, recordingPackage } from '../install/installed.js';

const { CONTRACT_HOOK_MODULES: MODULES, CONTRACT_HOOK_BIN, CONTRACT_NEW_GIT_BIN } = process.env;
const GITS = { 'git without config hooks': CONTRACT_HOOK_BIN, 'git with config hooks': CONTRACT_NEW_GIT_BIN };
const THEIRS = 'echo ran >>../theirs; test ! -e ../fail';

const lefthookConfig = (extra = '') => `pre-push:\n  commands:\n    theirs:\n      run: ${THEIRS}\n${extra}`;
const MANAGERS = {
  husky: { files: { '.husky/pre-push': `${THEIRS}\n` }, install: 'husky', changes: '.husky/pre-push' },
  lefthook: { files: { 'lefthook.yml': lefthookConfig() }, install: 'lefthook install' },
  'pre-commit': {
    files: {
      '.pre-commit-config.yaml': JSON.stringify({
        repos: [
          {
            repo: 'local',
            hooks: [{ id: 'a', name: 'a', entry: `sh -c '${THEIRS}'`, language: 'system', always_run: true }],
          },
        ],
      }),
    },
    install: 'pre-commit install -t pre-push',
  },
  'simple-git-hooks': {
    files: {
      'package.json': `${JSON.stringify({ 'simple-git-hooks': { 'pre-push': THEIRS } }, null, '\t')}\n`,
    },
    install: 'simple-git-hooks',
    changes: 'package.json',
  },
};

async function project(gitBin, files = {}) {
  const box = await sandbox({ files: { '.gitignore': 'node_modules\n', ...files } });
  box.env.PATH = [gitBin, join(MODULES, '.bin'), CONTRACT_HOOK_BIN, box.env.PATH].join(':');
  const tool = recordingPackage(box);
  const run = (line) => box.exec('sh', ['-c', line], { reject: true });
  const theirRuns = () =>
    existsSync(join(box.root, 'theirs')) ? box.read('../theirs').split('\n').length - 1 : 0;

  /** One push runs our hook once with the ref lines and its output shown, and theirs `theirs` times. */
  async function expectBoth(theirs = 1) {
    const before = [tool.calls().length, theirRuns()];
    const push = await commitAndPush(box);
    expect(push, push.all).toMatchObject({ exitCode: 0, all: expect.stringContaining('reviewed') });
    expect([tool.calls().length, theirRuns()]).toEqual([before[0] + 1, before[1] + theirs]);
    const { args, input } = tool.calls().at(-1);
    expect(args).toEqual(['hook', 'pre-push', 'origin', box.remote]);
    expect(input).toMatch(new RegExp(`^HEAD ${await box.git('rev-parse', 'HEAD')} refs/heads/main \\w+\\n$`));
    expect((await tool.setup(['verify'])).stdout).toMatch(/^ok +The pre-push hook/m);
  }
  return { box, tool, run, expectBoth };
}

describe.each(Object.entries(GITS))('%s', (_, gitBin) => {
  const hasConfigHooks = gitBin === CONTRACT_NEW_GIT_BIN;

  describe.each(Object.entries(MANAGERS))('%s', (_, { files, install, changes }) => {
    test('runs its hook and ours, also after it reinstalls itself', async () => {
      const { box, tool, run, expectBoth } = await project(gitBin, files);
      await run(install);
      const needsConsent = Boolean(changes) && !hasConfigHooks;
      expect((await tool.setup(['install'])).exitCode).toBe(needsConsent ? 1 : 0);
      expect(await box.git('status', '--porcelain')).toBe('');
      await tool.setup(['install', '--yes']);
      expect(await box.git('status', '--porcelain')).toBe(needsConsent ? ` M ${changes}` : '');
      await expectBoth();
      expect(tool.calls()[0].env.ADVERSARIAL_REVIEW_HOOK_FOLLOWED).toBe('1');
      await run(install);
      await expectBoth();

      // A branch that is not checked out, while HEAD has nothing to push.
      await run('git branch side $(git commit-tree -p HEAD -m Side HEAD^{tree})');
      await box.push(['origin', 'side']);
      expect(tool.calls().at(-1).input).toContain('refs/heads/side');

      expect((await commitAndPush(box, { env: { RECORDER_EXIT: '75' } })).exitCode).toBe(1);
      expect((await commitAndPush(box, { env: { RECORDER_EXIT: '70' } })).exitCode).toBe(0);
      box.write({ '../fail': '' });
      expect((await commitAndPush(box)).exitCode).toBe(1);
    });

    test('is unchanged by a second installation, and restored by uninstalling', async () => {
      const { box, tool, run } = await project(gitBin, files);
      await run(install);
      const before = everyByte(box.repo);
      const env = { ADVERSARIAL_REVIEW_REVIEW_ON_COMMIT: '1' };
      await tool.setup(['install', '--yes'], { env });
      const once = everyByte(box.repo);
      await tool.setup(['install', '--yes'], { env });
      expect(everyByte(box.repo)).toEqual(once);
      await box.exec('git', ['commit', '--allow-empty', '-m', 'More'], { env });
      await expect
        .poll(() => tool.calls().map(({ args }) => args[1]), { timeout: 20_000 })
        .toEqual(['post-commit']);
      await tool.setup(['uninstall']);
      expect(everyByte(box.repo)).toEqual(before);
    });

    test('arriving after us either keeps our hook, or verify says how to get it back', async () => {
      const { box, tool, run, expectBoth } = await project(gitBin);
      await tool.setup(['install']);
      await box.commit(files);
      await run(install);
      const mend = /displaced\. Run: adversarial-review setup (.*)/.exec(
        (await tool.setup(['verify'])).stdout,
      );
      if (mend) await tool.setup(mend[1].split(' '));
      await expectBoth();
      await tool.setup(['uninstall']);
      expect(await commitAndPush(box)).toMatchObject({
        exitCode: 0,
        all: expect.not.stringContaining('reviewed'),
      });
      expect(await box.git('status', '--porcelain')).toBe('');
    });
  });

  test.each(['before', 'after'])('LFS objects upload when git-lfs came %s us', async (order) => {
    const { box, tool, run, expectBoth } = await project(gitBin);
    if (order === 'after') await tool.setup(['install']);
    await run(`git lfs install ${order === 'after' ? '--skip-repo' : ''} && git lfs track '*.bin'`);
    if (order === 'before') await tool.setup(['install']);
    await box.commit({ '.gitattributes': box.read('.gitattributes'), 'large.bin': 'content' });
    await expectBoth(0);
    const stored = readdirSync(join(box.remote, 'lfs/objects'), { recursive: true });
    expect(stored.filter((name) => /\w{64}$/.test(name))).toHaveLength(1);
  });
});

describe('with a git that has no config hooks', () => {
  test('LFS objects upload from a husky script', async () => {
    const { box, tool, run, expectBoth } = await project(CONTRACT_HOOK_BIN, {
      '.husky/pre-push': 'git lfs pre-push "$@"\n',
    });
    await run("husky && git lfs install --skip-repo && git lfs track '*.bin'");
    await tool.setup(['install', '--yes']);
    await box.commit({ '.gitattributes': box.read('.gitattributes'), 'large.bin': 'content' });
    await expectBoth(0);
    expect(readdirSync(join(box.remote, 'lfs/objects'))).toHaveLength(1);
  });

  test('lefthook keeps running ours when it gains a pre-push hook of its own', async () => {
    const { box, tool, run, expectBoth } = await project(CONTRACT_HOOK_BIN, {
      'lefthook.yml': 'pre-commit:\n  commands:\n    a:\n      run: "true"\n',
    });
    await run('lefthook install');
    await tool.setup(['install']);
    await expectBoth(0);
    await box.commit({ 'lefthook.yml': lefthookConfig() });
    await run('lefthook install');
    await expectBoth();
  });

  test.each([
    ['.lefthook-local.yaml', '# Mine\nsource_dir_local: .mine\npre-push:\n'],
    ['lefthook-local.json', '{\n    "colors": false\n}\n'],
  ])("a user's own %s is edited and restored", async (name, text) => {
    const { box, tool, run, expectBoth } = await project(CONTRACT_HOOK_BIN, MANAGERS.lefthook.files);
    box.write({ [name]: text });
    await run('lefthook install');
    await tool.setup(['install']);
    await expectBoth();
    await tool.setup(['uninstall']);
    expect(box.read(name)).toBe(text);
  });

  test('simple-git-hooks keeps ours when it had no pre-push command', async () => {
    const { tool, run, expectBoth } = await project(CONTRACT_HOOK_BIN, {
      'package.json': '{}',
      '.simple-git-hooks.json': '{ "pre-commit": "true" }',
    });
    await run('simple-git-hooks');
    await tool.setup(['install', '--yes']);
    await expectBoth(0);
    await run('simple-git-hooks');
    await expectBoth(0);
  });

  test.each(['lefthook', 'pre-commit', 'simple-git-hooks'])(
    '%s runs ours in a linked worktree',
    async (name) => {
      const { box, tool, run } = await project(CONTRACT_HOOK_BIN, MANAGERS[name].files);
      await run(MANAGERS[name].install);
      await tool.setup(['install', '--yes']);
      await run('git worktree add -b side ../linked && git -C ../linked commit --allow-empty -m Side');
      await box.push(['origin', 'side'], { cwd: join(box.root, 'linked') });
      expect(tool.calls()).toHaveLength(1);
    },
  );
});

test('a config hook leaves a global hooks directory alone', async () => {
  const { box, tool, expectBoth } = await project(CONTRACT_NEW_GIT_BIN);
  const hooks = join(box.home, 'hooks');
  box.script(join(hooks, 'pre-push'), THEIRS);
  await box.git('config', '--global', 'core.hooksPath', hooks);
  const before = everyByte(hooks);
  await tool.setup(['install']);
  await expectBoth();
  expect(everyByte(hooks)).toEqual(before);
});

test("a config hook and a teammate's committed line make one review, also in a fresh worktree", async () => {
  const { box, tool, run, expectBoth } = await project(CONTRACT_NEW_GIT_BIN, MANAGERS.husky.files);
  await run('husky');
  await tool.setup(['install', '--yes'], { env: { PATH: `${CONTRACT_HOOK_BIN}:${box.env.PATH}` } });
  await run('git commit -am "Share the line"');
  await tool.setup(['install']);
  await expectBoth();
  await run('git worktree add -b side ../linked');
  await box.push(['origin', 'side'], { cwd: join(box.root, 'linked') });
  expect(tool.calls()).toHaveLength(2);
});
