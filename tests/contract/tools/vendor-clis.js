import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

export const PINNED = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.4',
  '@google/gemini-cli': '0.72.0',
  '@github/copilot': '1.0.102',
  'opencode-ai': '1.19.5',
};

/** `CONTRACT_VENDOR_BIN` is the directory that holds claude, codex, gemini, copilot and opencode. */
export async function install(cacheDirectory, { latest = false } = {}) {
  const directory = join(cacheDirectory, latest ? 'latest' : 'pinned');
  const wanted = Object.entries(PINNED).map(([name, version]) => `${name}@${latest ? 'latest' : version}`);
  const stamp = join(directory, 'installed');
  if (latest || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted.join(' ')) {
    mkdirSync(directory, { recursive: true });
    rmSync(stamp, { force: true });
    writeFileSync(join(directory, 'package.json'), '{"private":true}');
    const npm = (...args) =>
      execa('npm', [...args, '--prefix', directory], { cwd: directory, stdio: ['ignore', 2, 2] });
    await npm('install', '--ignore-scripts', '--no-audit', '--no-fund', '--save-exact', ...wanted);
    // Only these two need their install scripts, which put a native binary in place.
    await npm('rebuild', '--ignore-scripts=false', '@anthropic-ai/claude-code', 'opencode-ai');
    await npm('ls');
    writeFileSync(stamp, wanted.join(' '));
  }
  return { CONTRACT_VENDOR_BIN: join(directory, 'node_modules/.bin') };
}
