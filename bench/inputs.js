// The peer, and real diffs: what changed in ESLint's source between two releases. Fetched once, kept outside the checkout.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createPatch } from 'diff';
import { execaSync } from 'execa';

const PACKAGES = { peer: 'adverse@0.2.1', before: 'eslint@7.0.0', after: 'eslint@8.57.0' };
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'adversarial-review-bench');

function unpacked(spec) {
  const directory = join(cache, spec);
  if (!existsSync(join(directory, 'package'))) {
    mkdirSync(directory, { recursive: true });
    const { stdout } = execaSync('npm', ['pack', '--silent', spec], { cwd: directory });
    execaSync('tar', ['-xzf', stdout.trim()], { cwd: directory });
  }
  return join(directory, 'package');
}

export const peerPath = () => join(unpacked(PACKAGES.peer), 'bin/adverse.mjs');

/** Every source file that differs: `{ path, before, after, bytes, lines }`, with the size of its patch. */
export function realEdits() {
  const [before, after] = [unpacked(PACKAGES.before), unpacked(PACKAGES.after)];
  const paths = readdirSync(join(after, 'lib'), { recursive: true }).filter((name) => name.endsWith('.js'));
  return paths.sort().flatMap((name) => {
    const path = join('lib', name);
    const [old, now] = [before, after].map((root) =>
      existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : null,
    );
    if (old === now) return [];
    const patch = createPatch(path, old ?? '', now, undefined, undefined, { context: 3 });
    return [{ path, before: old, after: now, bytes: patch.length, lines: patch.match(/^[+-]/gm).length - 2 }];
  });
}

/** Commits of six files each, whose patches come to about 18 kB. */
export function ordinaryCommits(edits, count) {
  const pool = edits.filter(({ before, bytes }) => before && bytes > 2000 && bytes < 4000);
  return Array.from({ length: count }, (_, index) => pool.slice(index * 6, index * 6 + 6));
}

/** The first edits that add up to `lines` changed lines, `copies` times over, no two files alike. */
export function largeChange(edits, lines, copies) {
  let total = 0;
  const chosen = edits.filter((edit) => total < lines && (total += edit.lines));
  return Array.from({ length: copies }, (_, copy) =>
    chosen.map((edit) => ({
      ...edit,
      path: `copy${copy}/${edit.path}`,
      before: edit.before && `// Copy ${copy}\n${edit.before}`,
      after: `// Copy ${copy}\n${edit.after}`,
    })),
  ).flat();
}

/** `count` distinct files of real code, 2 kB each. */
export function filler(edits, count) {
  const code = edits.map(({ after }) => after).join('');
  return Array.from({ length: count }, (_, index) => ({
    path: `packages/p${index % 500}/file${index}.js`,
    before: `// File ${index}\n${code.substr((index * 2048) % (code.length - 2048), 2048)}\n`,
  }));
}
