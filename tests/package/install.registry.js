// An install can exit 0 and leave no command, so each one ends in a reviewed push.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, EXPIRY, finds, token, until } from '../helpers/project.js';
import { standIns } from '../helpers/stand-in.js';
import { NAME, ROOT, withCheckout } from './checkout.js';

async function expectReviewedPush(box, bin) {
  box.removeCheckout();
  standIns(box, { one: finds(EXPIRY) });
  await box.exec(join(bin, 'adversarial-review'), ['setup', '--yes'], { reject: true });
  const tip = await box.commit({ 'auth.js': BUGGY, 'deploy.sh': `TOKEN=${token()}\n` });
  const { stderr } = await box.push(undefined, { reject: true });
  expect(stderr).toContain(EXPIRY.claim);
  expect(stderr).toMatch(/deploy\.sh:1 +A secret/);
  expect(await box.git('-C', box.remote, 'rev-parse', 'main')).toBe(tip);
  // The hook's worker writes to the sandbox until it exits.
  await until(() => !readdirSync(box.tmp).some((name) => name.startsWith('adversarial-review-')));
}

async function installGlobally(box, source) {
  const prefix = join(box.root, 'global prefix');
  const { all } = await box.npm(['install', '--global', '--prefix', prefix, source]);
  // The bundle needs no "dependencies". With any, a global install from git prints thousands of these.
  expect(all).not.toContain('TAR_ENTRY_ERROR');
  return prefix;
}

const CONSUMER = `import { groupFindings, review, type Report } from '${NAME}';

const claim = { file: 'a.js', line: 1, claim: 'The token never expires', evidence: 'return token;' };
const groups = groupFindings([{ ...claim, reviewer: 'a', mine: 1 }, { ...claim, reviewer: 'b', mine: 2 }]);
const mine: number[][] = groups.map((group) => group.map((finding) => finding.mine));

const diff = '--- a/a.js\\n+++ b/a.js\\n@@ -1 +1 @@\\n-a\\n+b\\n';
const report: Report = await review({ diff }, { reviewers: [] });
// @ts-expect-error: the declarations are real ones, not "any".
export const misuse = () => review({ diff }, { depth: 'shallow' });

console.log(JSON.stringify([mine, report.outcome]));
`;

async function expectTypedLibrary(box) {
  box.write({ 'consumer.mts': CONSUMER });
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  await box.exec('node', [tsc, '--strict', '--module', 'nodenext', 'consumer.mts'], { reject: true });
  const { stdout } = await box.exec('node', ['consumer.mjs'], { reject: true });
  expect(JSON.parse(stdout)).toEqual([[[1, 2]], 'not-reviewed']);
}

test('from npm pack, with the notices of what is bundled and without the sources', async () => {
  const box = await withCheckout();
  const { stdout } = await box.npm(['pack', '--json', '--pack-destination', box.root], box.checkout);
  const prefix = await installGlobally(box, join(box.root, JSON.parse(stdout)[0].filename));
  await expectReviewedPush(box, join(prefix, 'bin'));

  const installed = join(prefix, 'lib/node_modules', NAME);
  const shipped = readdirSync(installed);
  expect(shipped).toEqual(expect.arrayContaining(['LICENSE', 'docs', 'schema']));
  expect(shipped.filter((name) => ['src', 'tests', 'eval'].includes(name))).toEqual([]);
  const notices = box.read(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'));
  // A direct dependency, a scoped one, and one that another brings in.
  for (const name of ['execa', '@secretlint/core', 'signal-exit']) expect(notices).toContain(`\n${name} `);
  expect(notices).toContain('Permission is hereby granted');
});

// Node 20 and 22 come with npm 10, and Node 24 with npm 11.
test.each(['10', '11'])('globally from a git URL with npm %s, and then a newer commit', async (version) => {
  const box = await withCheckout(version);
  const prefix = await installGlobally(box, `git+file://${box.checkout}`);
  await box.exec(join(prefix, 'bin/adversarial-review'), ['--version'], { reject: true });

  box.write({ [join(box.checkout, 'docs/newer.md')]: 'Newer\n' });
  await box.git('-C', box.checkout, 'add', '--all');
  await box.git('-C', box.checkout, 'commit', '-qm', 'Release again');
  // npm 10 fails with ENOTEMPTY on installing over a global package from git, before any script of ours runs.
  if (version === '10') await box.npm(['uninstall', '--global', '--prefix', prefix, NAME]);
  await installGlobally(box, `git+file://${box.checkout}`);
  expect(box.read(join(prefix, 'lib/node_modules', NAME, 'docs/newer.md'))).toBe('Newer\n');
  await expectReviewedPush(box, join(prefix, 'bin'));
});

test("as a project's dev dependency from a git URL, also for a TypeScript program", async () => {
  const box = await withCheckout();
  box.write({ 'package.json': '{ "private": true }\n' });
  await box.npm(['install', '--save-dev', `git+file://${box.checkout}`]);
  await expectReviewedPush(box, join(box.repo, 'node_modules/.bin'));
  await expectTypedLibrary(box);
});

test('npm start is enough on a fresh clone, and changes no tracked file', async () => {
  const box = await withCheckout();
  const { all } = await box.npm(['start'], box.checkout);
  expect(all).toMatch(/deploy\.sh:2 +A secret/);
  expect(all).toContain('[new branch]');
  expect(await box.git('-C', box.checkout, 'status', '--porcelain')).toBe('');
});
