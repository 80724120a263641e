import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, project, token } from '../helpers/project.js';
import { configText } from '../helpers/sandbox.js';

const PASSWORD = 'aZk3v9Qx1Lm7Tb';

test('passwords in URLs, and tokens after an escape, are found and masked', async () => {
  const box = await project();
  const texts = [
    `redis://:${PASSWORD}@cache.corp.test`,
    `amqp://bob:${PASSWORD}@mq.corp.test`,
    `postgresql+psycopg2://bob:${PASSWORD}@db.corp.test/x`,
    `https://john.doe:${PASSWORD}@git.corp.test/x`,
    `https://bob:${PASSWORD}%21@git.corp.test/x`,
    `https://bob:${PASSWORD}@gitserver/x`,
    `log line\\n${token()}`,
  ];
  await box.commit({ 'a.js': texts.map((text) => `use("${text}");\n`).join('') });
  const { outcome } = await box.run();
  const [{ prompt }] = box.calls();
  expect({ outcome, leaked: texts.filter((text) => prompt.includes(text)).length }).toEqual({
    outcome: 'findings',
    leaked: 0,
  });
});

test('code between a PEM header and footer constant is shown to reviewers', async () => {
  const box = await project();
  const code = `const HEAD = '-----BEGIN PRIVATE ${'KEY'}-----';\n// ${'='.repeat(60)}\n${BUGGY}const FOOT = '-----END PRIVATE KEY-----';\n`;
  await box.commit({ 'pem.js': code });
  const { findings, coverage } = await box.run();
  expect(
    { shown: box.calls()[0].prompt.includes(EXPIRY.evidence), findings: findings.length },
    JSON.stringify(coverage),
  ).toEqual({ shown: true, findings: 0 });
});

test('thousands of passwords on one long line are each found', async () => {
  const box = await project();
  const line = Array.from({ length: 5000 }, (_, i) => `"https://bob:${PASSWORD}${i}@db.corp.test/x"`).join();
  await box.commit({ 'proxies.json': `[${line}]\n` });
  expect((await box.run()).findings).toHaveLength(5000);
  expect(box.calls().some(({ prompt }) => prompt.includes(PASSWORD))).toBe(false);
});

test('a pattern that would take for ever to match is refused', async () => {
  const box = await project();
  box.write({ 'adversarial-review.md': configText({ ignore: [`${'*a'.repeat(14)}*b`] }) });
  expect(await box.cli(['run'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('over four stars'),
  });
});

test('a new file that "diff -ru" names without its content is refused', async () => {
  const box = await project();
  box.write({ 'x/a/f.js': 'a();\n', 'x/b/f.js': 'b();\n', 'x/b/new.js': BUGGY });
  const { stdout } = await box.exec('diff', ['-ru', 'a', 'b'], { cwd: `${box.repo}/x` });
  const result = await box.cli(['run', '--target', 'diff:-'], { input: `${stdout}\n` });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('diff -ruN') });
});
