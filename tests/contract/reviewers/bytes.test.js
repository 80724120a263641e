import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scene } from './scene.js';

/** A clean answer that both tools accept. */
function clean({ raw }) {
  const persona = /You are the \*\*(\w+)/.exec(raw)?.[1].toLowerCase();
  return {
    json: {
      persona,
      verdict: 'approve',
      summary: 'Fine.',
      findings: [],
      validate: [],
      challenge: [],
      added: [],
    },
  };
}

test("claude with three personas sends at most a quarter of the bytes of adverse's default run", async () => {
  const edits = JSON.parse(readFileSync(process.env.CONTRACT_COMMIT, 'utf8'));
  const side = (name) => Object.fromEntries(edits.map((edit) => [edit.path, edit[name]]));
  const { box, server } = await scene('claude', [clean], { files: side('before'), change: side('after') });
  const sent = () => server.calls.splice(0).map(({ raw }) => Buffer.byteLength(raw));

  const flags = ['--personas', 'auditor,adversary,pragmatist', '--depth', 'standard'];
  expect(JSON.parse((await box.cli(['run', ...flags])).stdout).outcome).toBe('clean');
  const ours = sent();
  await box.exec(process.execPath, [process.env.CONTRACT_PEER, 'review', '--diff', 'main'], { reject: true });
  const theirs = sent();

  const [ourBytes, theirBytes] = [ours, theirs].map((sizes) => sizes.reduce((a, b) => a + b));
  console.log(
    `${(await box.git('diff', 'main')).length} bytes of diff: ${ourBytes} sent, against ${theirBytes}`,
  );
  expect([ours.length, theirs.length]).toEqual([3, 6]);
  expect(ourBytes).toBeLessThanOrEqual(theirBytes / 4);
});
