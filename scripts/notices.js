// Writes dist/THIRD-PARTY-NOTICES.txt: the licence of every package that the source draws into the bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), 'utf8');

async function bundledPackages() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/**/*.ts'],
    outdir: 'dist',
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['typescript'],
    logLevel: 'error',
  });
  const directories = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set(directories)].sort();
}

function noticeOf(directory) {
  const { name, version, license } = JSON.parse(read(directory, 'package.json'));
  const texts = readdirSync(join(root, directory), { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(directory, entry.name).trim());
  if (!texts.length) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

const notices = new Set((await bundledPackages()).map(noticeOf));
const heading = 'The files in this directory are bundled from the following packages.';
writeFileSync(
  join(root, 'dist/THIRD-PARTY-NOTICES.txt'),
  `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
);
