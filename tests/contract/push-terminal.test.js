import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, finds, project } from '../helpers/project.js';
import { inTerminal } from './terminal.js';

async function pushing(script, prefix = []) {
  const box = await project({ one: script }, { depth: 'quick' });
  await box.commit({ 'auth.js': BUGGY });
  const when = await inTerminal(box, [...prefix, 'git', 'push', 'origin', 'work']);
  return { box, when, arrived: async () => (await box.git('ls-remote', 'origin', 'work')) !== '' };
}

test('Enter pushes at once, and the review ends alone', async () => {
  const { box, when, arrived } = await pushing({ review: { sleepMs: 5000, answer: { findings: [EXPIRY] } } });
  await when(/Enter: push now\n\s+one reading \d+s/, 'Enter');
  await when(/show --wait[^]*exit 0/);
  expect(await arrived()).toBe(true);
  expect((await box.show('--wait')).outcome).toBe('findings');
});

test.each([
  ['n', false],
  ['C-c', false],
  ['Enter', true],
  ['Escape', true],
  [null, true],
])('after a serious finding, the key %s', async (key, pushed) => {
  const { when, arrived } = await pushing(finds(EXPIRY));
  await when(/expired token[^]*1 serious finding[^]*Push now/, ...(key ? [key] : []));
  await when(pushed ? /exit 0/ : /exit [1-9]/);
  expect(await arrived()).toBe(pushed);
});

test.each([
  ['a minor finding', finds({ ...EXPIRY, severity: 'medium' }), []],
  ['under a coding agent', finds(EXPIRY), ['env', 'CLAUDECODE=1']],
  ['in the background', finds(EXPIRY), ['bash', '-mc', '"$@" & wait $!', 'bash']],
])('nothing is asked: %s', async (_, script, prefix) => {
  const { when } = await pushing(script, prefix);
  await when(/^(?![^]*serious finding)[^]*expired token[^]*exit 0/);
});
