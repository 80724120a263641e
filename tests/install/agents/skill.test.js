import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUG, CLAIM, faultyBranch, FINDS_BUG } from '../../helpers/pull-request.js';
import { CLI, sandbox } from '../../helpers/sandbox.js';
import { standIns } from '../../helpers/stand-in.js';

test('the commands in the skill work as they are written', async () => {
  const box = await sandbox();
  standIns(box, { one: FINDS_BUG }, { depth: 'quick' });
  await faultyBranch(box);
  box.script(join(box.bin, 'adversarial-review'), `exec node "${CLI}" "$@"`);
  box.write({ [join(box.tmp, 'body.md')]: 'As agreed.' });
  const skill = (await box.cli(['commands', '--harness', 'claude'])).stdout;
  const flags = `--base main --title "Expire tokens" --body-file ${box.tmp}/body.md`;
  const files = [];

  async function step(start) {
    const [written] = new RegExp(`adversarial-review ${start}[^\`]*`).exec(skill);
    const line = written
      .replace('FLAGS', flags)
      .replace('NAME', 'auditor')
      .replace('ANSWER_FILES', files.join(' '));
    return (await box.exec('sh', ['-c', line], { reject: true })).stdout;
  }
  function save(name, answer) {
    files.push(join(box.tmp, name));
    box.write({ [files.at(-1)]: JSON.stringify(answer) });
  }

  expect(await step('prompt FLAGS')).toContain(BUG);
  save('auditor.json', FINDS_BUG.review.answer);
  expect(await step('prompt --role critique')).toContain(CLAIM);
  save('critic.json', {
    verdicts: [{ finding: 'F1', verdict: 'DISAGREE_CONCERN', reason: 'Nobody sets 0.' }],
  });
  expect(await step('prompt --role defend')).toContain('Nobody sets 0.');
  save('defence.json', { responses: [{ finding: 'F1', response: 'RETRACT', reason: 'True.' }] });
  expect(await step('synthesize')).toContain('1 withdrawn');
  expect(await step('run')).toContain(CLAIM);
  expect(await step('show --wait')).toContain(CLAIM);
});
