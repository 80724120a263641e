// Writes dist/THIRD-PARTY-NOTICES.txt: the licence of every runtime dependency, as the bundle is made of them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), 'utf8');

function noticeOf(directory) {
  const { name, version, license, author, repository } = JSON.parse(read(directory, 'package.json'));
  const texts = readdirSync(join(root, directory), { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(directory, entry.name).trim());
  const credit = [author?.name ?? author, repository?.url ?? repository].filter(Boolean).join(', ');
  const body = texts.length ? texts.join('\n\n') : `Its package holds no licence file. From ${credit}`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${body}`;
}

const notices = Object.entries(JSON.parse(read('package-lock.json')).packages)
  .filter(([directory, { dev, optional, devOptional }]) => directory && !dev && !optional && !devOptional)
  .map(([directory]) => noticeOf(directory));
const heading = 'The files in this directory are bundled from the following packages.';
writeFileSync(
  join(root, 'dist/THIRD-PARTY-NOTICES.txt'),
  `${[heading, ...new Set(notices)].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
);
