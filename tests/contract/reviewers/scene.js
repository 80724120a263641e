import { join } from 'node:path';
import { expect } from 'vitest';
import { sandbox } from '../../helpers/sandbox.js';
import { modelServer } from '../servers/model-server.js';
import { installVendor } from '../vendors.js';

export const FLAW = 'export const share = (total, people) => total / people;';
export const CLAIM = 'Divides by zero when nobody is left';
export const FINDING = {
  json: { findings: [{ severity: 'high', file: 'share.js', line: 1, claim: CLAIM, evidence: FLAW }] },
};

/**
 * A branch with one flawed commit, and the real CLI `name` as its only reviewer, talking to a scripted server.
 * `files` are already on main. With `loggedIn: false` the test sets up the login itself.
 */
export async function scene(name, steps = [FINDING], { files, change, routes, loggedIn = true } = {}) {
  const box = await sandbox({ files });
  const server = await modelServer(steps, { routes });
  installVendor(box, name, loggedIn ? server.url : undefined);
  box.configure({ reviewers: [name], depth: 'quick', timeout_minutes: 1.5 });
  await box.git('switch', '-q', '-c', 'work');
  await box.commit({ 'share.js': `${FLAW}\n`, ...change });

  async function json(args) {
    const { stdout, stderr, exitCode } = await box.cli(args);
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return {
    box,
    server,
    review: () =>
      json(['run', '--format', 'json']).then((report) => ({
        ...report,
        reviewer: report.reviewers.find((reviewer) => reviewer.name === name),
      })),
    probe: async () => (await json(['detect', '--json'])).backends.find((backend) => backend.name === name),
    /** Writes files under the user's home. Objects become JSON. */
    home: (contents) => box.write(under(box.home, contents)),
    /** Everything that the server was sent. */
    sent: () => server.requests.map(({ raw, headers }) => JSON.stringify(headers) + raw).join('\n'),
  };
}

export function under(directory, contents) {
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.fromEntries(
    Object.entries(contents).map(([path, value]) => [join(directory, path), text(value)]),
  );
}

/** Every string in a request's body. */
export function textsOf(value) {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsOf) : [];
}
