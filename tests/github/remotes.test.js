import { expect, test, vi } from 'vitest';
import { findRepository } from '../../src/git/repository.ts';
import { baseRemote, listRemotes, repoArgument } from '../../src/github/remotes.ts';
import { sandbox } from '../helpers/sandbox.js';

test('picks the base remote as gh does', async () => {
  const box = await sandbox();
  vi.stubEnv('HOME', box.home);
  await box.git('remote', 'add', 'mine', 'git@github.com:Me/App.git');
  await box.git('remote', 'add', 'upstream', 'https://token@github.com/acme/app/');
  await box.git('remote', 'add', 'work', 'ssh://git@git.example.com:2222/1/app.git');
  const repository = await findRepository(box.repo);
  const remotes = await listRemotes(repository);
  const pick = (named) => baseRemote(repository, remotes, named);

  expect(await pick()).toMatchObject({ name: 'upstream' });
  expect(await pick('me/app')).toMatchObject({ name: 'mine' });
  expect(await pick('git.example.com/1/app')).toMatchObject({ name: 'work' });
  expect(await pick('other.example.com/me/app')).toBeUndefined();
  const named = 'https://someone@github.com/ME/app.git';
  expect(repoArgument(await pick(named), named)).toBe('github.com/me/app');
  await box.git('config', 'remote.mine.gh-resolved', 'base');
  expect(await pick()).toMatchObject({ name: 'mine' });
});
