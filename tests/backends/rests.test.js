import { expect, onTestFinished, test, vi } from 'vitest';
import { resetTime } from '../../src/backends/reset-time.ts';
import { machine } from './machine.js';

const NOW = Date.parse('2027-01-02T16:00:00Z');

test.for([
  ["You've hit your 5-hour limit · resets 6:02pm (UTC)", '2027-01-02T18:02:59Z'],
  ['resets 3am (Europe/Paris)', '2027-01-03T02:00:59Z'],
  ['resets Jan 5, 12pm (America/New_York)', '2027-01-05T17:00:59Z'],
  ['try again at Jan 4th, 2027 12:30 AM (UTC).', '2027-01-04T00:30:59Z'],
  ['Please try again in 1h 30m.', '2027-01-02T17:30:00Z'],
  ['try again in 2 days 3 hours', '2027-01-04T19:00:00Z'],
  ['Your quota will reset after 2h5m10s.', '2027-01-02T18:05:10Z'],
  ['try again in 500ms', '2027-01-02T16:00:00.500Z'],
  ['resets 3:58pm (UTC)', null],
  ['resets 6pm (Nowhere/Land)', null],
  ['Quota exceeded', null],
])('"%s" lifts at %s', ([message, time]) => {
  expect(resetTime(message, NOW)).toBe(time && Date.parse(time));
});

test('a reviewer that hit its quota is not started again until the reset', async () => {
  const here = machine();
  vi.useFakeTimers({ toFake: ['Date'], now: NOW });
  onTestFinished(() => vi.useRealTimers());
  const command = 'printf x >>../calls; echo "Usage limit reached. Try again in 2 hours." >&2; exit 1';
  await here.run(command);
  vi.setSystemTime(NOW + 119 * 60_000);
  expect(await here.run(command)).toMatchObject({
    kind: 'quota',
    reason: expect.stringContaining('Resting until'),
  });
  expect(here.read('calls')).toBe('x');
  vi.setSystemTime(NOW + 121 * 60_000);
  await here.run(command);
  expect(here.read('calls')).toBe('xx');
});

test('a rest ends with a new key, and does not touch another model', async () => {
  const here = machine({ CODEX_API_KEY: 'first' });
  here.replay('codex', 'quota');
  await here.ask('codex');
  expect((await here.reviewer('codex')).unavailable).toMatchObject({ kind: 'quota' });
  expect((await here.reviewer('codex', { models: { codex: 'gpt-5.5' } })).unavailable).toBeNull();
  here.setEnv({ CODEX_API_KEY: 'second' });
  expect((await here.reviewer('codex')).unavailable).toBeNull();
});
