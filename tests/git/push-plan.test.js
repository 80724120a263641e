import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parsePushArguments } from '../../src/git/push-arguments.ts';
import { planPush, refLines } from '../../src/git/push-plan.ts';
import { findRepository } from '../../src/git/repository.ts';
import { sandbox } from '../helpers/sandbox.js';

// The local ref is whatever the user typed, so only the other three fields are compared.
const fields = (lines) =>
  lines
    .split('\n')
    .filter((line) => line && !line.startsWith('(delete)'))
    .map((line) => line.split(' ').slice(-3).join(' '))
    .sort();

test('plans what git itself hands to a pre-push hook', async () => {
  const box = await sandbox();
  vi.stubEnv('HOME', box.home);
  const seen = join(box.root, 'seen');
  await box.git('init', '-q', '--bare', join(box.root, 'fork.git'));
  await box.git('remote', 'add', 'fork', join(box.root, 'fork.git'));
  await box.commit({ a: '1' });
  await box.git('switch', '-qc', 'topic/x', '--track', 'origin/main');
  await box.commit({ b: '1' });
  await box.git('tag', '-a', '-m', 'One', 'v1');
  await box.git('tag', 'light');
  await box.commit({ b: '2' });
  box.script(join(box.repo, '.git/hooks/pre-push'), `{ echo "$1 $2"; cat; } > ${seen}`);
  const repository = await findRepository(box.repo);

  const cases = [
    ['-u origin HEAD'],
    ['origin main topic/x'],
    ['-o ci.skip --force-with-lease origin +HEAD~1:refs/heads/other'],
    ['origin topic/x:main'],
    ['origin :main topic/x'],
    ['origin tag v1'],
    ['origin v1:v2'],
    ['--tags origin'],
    ['--follow-tags origin @'],
    ['--all fork'],
    ['origin :'],
    ['origin refs/heads/topic/*:refs/heads/mine/*'],
    ['origin refs/heads/*:refs/heads/* ^refs/heads/main'],
    [`${box.root}/fork.git HEAD`],
    ['', 'push.default', 'upstream'],
    ['', 'push.default', 'current'],
    ['', 'remote.pushDefault', 'fork'],
    ['', 'remote.origin.push', 'HEAD:refs/for/main'],
  ];
  for (const [line, key, value] of cases) {
    const args = line.split(' ').filter(Boolean);
    if (key) await box.git('config', key, value);
    box.write({ [seen]: '' });
    await box.push(['--dry-run', ...args]);
    const plan = await planPush(repository, parsePushArguments(args));
    const [destination, ...lines] = box.read(seen).split('\n');
    expect(`${plan.remote} ${plan.url}`, `${line} ${key}`).toBe(destination);
    expect(fields(refLines(plan.refs)), `${line} ${key}`).toEqual(fields(lines.join('\n')));
    if (key) await box.git('config', '--unset', key);
  }
  await expect(planPush(repository, parsePushArguments(['origin', 'nope']))).rejects.toThrow('"nope" is not');
});
