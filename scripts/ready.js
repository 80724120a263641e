// Makes a fresh clone runnable: installs what is missing, then builds.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

if (!existsSync(`${root}node_modules/esbuild`)) {
  execSync('npm ci --global=false --ignore-scripts --include=dev', { cwd: root, stdio: ['ignore', 2, 2] });
}
await import('./build.js');
