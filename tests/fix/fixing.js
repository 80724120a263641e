import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUGGY, EXPIRY, project } from '../helpers/project.js';

export const MEND = {
  finding: 'F1',
  file: 'auth.js',
  find: 'exp && exp <',
  replace: 'exp !== undefined && exp <',
};
export const MENDED = BUGGY.replace(MEND.find, MEND.replace);
export const NOTHING = { findings: [] };

export const edits = (...list) => ({ edits: list, changelog: 'Compare exp with undefined.' });
export const raises = (...findings) => ({ findings });

/** `one` fixes. `two` raises EXPIRY, and finds nothing afterwards. `files` are committed on the branch. */
export async function fixing({ one, two, files = { 'auth.js': BUGGY }, settings, scripts, start } = {}) {
  const box = await project(
    scripts ?? { one: { fix: edits(MEND), ...one }, two: { review: [raises(EXPIRY), NOTHING], ...two } },
    settings,
    { install: false, ...(start && { files: start }) },
  );
  if (files) await box.commit(files);
  return Object.assign(box, {
    /** The JSON document, with the exit code and stderr. */
    async fix(args = [], options) {
      const { stdout, stderr, exitCode } = await box.cli(['fix', ...args], options);
      if (!stdout) throw new Error(`Exit ${exitCode}: ${stderr}`);
      return { ...JSON.parse(stdout), exitCode, stderr };
    },
    stats: async () => JSON.parse((await box.cli(['stats'])).stdout),
    bytes: (name) => readFileSync(join(box.repo, name)),
    /** The mode and content of everything in the checkout and its git directory, except our own records. */
    fingerprint() {
      const names = readdirSync(box.repo, { recursive: true }).filter(
        (name) => !name.includes('adversarial-review'),
      );
      return names.sort().map((name) => {
        const stats = lstatSync(join(box.repo, name));
        const content = stats.isFile() ? box.bytes(name) : '';
        return `${name} ${stats.mode} ${createHash('sha1').update(content).digest('hex')}`;
      });
    },
  });
}
