// Runs the contract tests: real programs, in a network namespace that has only loopback.
//   npm run test:contract -- [--latest] [vitest's filters and options]
// Each file in tools/ exports `install(cacheDirectory, { latest })`, which returns variables for the tests.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import lockfile from 'proper-lockfile';

const root = fileURLToPath(new URL('../..', import.meta.url));
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'adversarial-review-contract');
const latest = process.argv.includes('--latest');
const filters = process.argv.slice(2).filter((argument) => argument !== '--latest');
const PATH = `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`;
const isolated = [
  process.getuid?.() === 0 ? '-n' : '-rn',
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
];

const trial = await execa('unshare', [...isolated, 'true'], { env: { PATH }, reject: false });
if (trial.failed) {
  console.error(
    `The contract tests need Linux, unshare, ip and user namespaces: ${trial.stderr || trial.shortMessage}`,
  );
  process.exit(2);
}

async function installTools() {
  mkdirSync(cache, { recursive: true });
  const release = await lockfile.lock(cache, { stale: 300_000, retries: { retries: 600, maxTimeout: 1000 } });
  try {
    const variables = {};
    const tools = new URL('tools/', import.meta.url);
    for (const file of readdirSync(tools).filter((name) => name.endsWith('.js'))) {
      const { install } = await import(new URL(file, tools));
      Object.assign(variables, await install(cache, { latest }));
    }
    return variables;
  } finally {
    await release();
  }
}

const variables = await installTools();
// Not under /tmp, where Codex refuses to keep its helpers.
const scratch = mkdtempSync('/var/tmp/contract-');
const vitest = [
  process.execPath,
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project',
  'contract',
  ...filters,
];
const { exitCode } = await execa('unshare', [...isolated, ...vitest], {
  cwd: root,
  env: {
    PATH,
    HOME: scratch,
    TMPDIR: scratch,
    LANG: 'C.UTF-8',
    CONTRACT_ISOLATED: '1',
    VITEST_MAX_WORKERS: '2',
    NO_COLOR: '1',
    ...variables,
  },
  extendEnv: false,
  stdio: 'inherit',
  reject: false,
});
rmSync(scratch, { recursive: true, force: true });
process.exitCode = exitCode ?? 1;
