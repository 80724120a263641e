import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { BUGGY, until } from '../helpers/project.js';
import { CLI } from '../helpers/sandbox.js';
import { fixing, MEND, MENDED } from './fixing.js';

// util-linux's `script` provides the terminal.
test.runIf(process.platform === 'linux').for([
  ['y', MENDED, 'Applied to 1 file'],
  ['\r', BUGGY, 'is not applied'],
])('on a terminal the patch is shown, and %j decides', async ([key, content, ending]) => {
  const box = await fixing();
  const command = `stty cols 100 rows 50; node "${CLI}" fix`;
  const running = box.exec('script', ['-qec', command, '/dev/null'], {
    stdin: 'pipe',
    env: { TERM: 'xterm' },
  });
  let screen = '';
  running.stdout.on('data', (chunk) => (screen += chunk));
  await until(() => screen.includes('Apply this patch'));
  expect(screen).toContain(`+  if (${MEND.replace}`);
  running.stdin.write(key);
  const { exitCode, stdout } = await running;
  expect([exitCode, box.read('auth.js')]).toEqual([0, content]);
  expect(stripVTControlCharacters(stdout)).toContain(ending);
});
