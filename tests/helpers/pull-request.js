import { join } from 'node:path';

export const BUG = 'if (exp && exp < now()) return null;';
export const CLAIM = 'An expired token is accepted when exp is 0';
export const FINDS_BUG = {
  review: {
    when: BUG,
    answer: { findings: [{ severity: 'medium', file: 'token.js', line: 1, claim: CLAIM, evidence: BUG }] },
  },
};

/** Checks out a new branch with one faulty commit, and returns that commit. */
export async function faultyBranch(box, name = 'fix-login') {
  await box.git('switch', '-qc', name);
  return box.commit({ 'token.js': `${BUG}\n` }, 'Check expiry\n\nTokens now expire.');
}

/** Turns automatic reviews on, and registers the tool hooks of some harnesses. */
export async function setUp(box, harness) {
  await box.cli(['setup', 'install', '--yes', '--no-gh'], { reject: true });
  if (harness) await box.cli(['setup', 'agents', '--harness', harness], { reject: true });
}

/** A gh that cannot do a dry run, and records a real call. Returns a function that reads the record. */
export function recordingGh(box, ending = 'exit 0') {
  const record = join(box.root, 'gh');
  box.script(
    join(box.bin, 'gh'),
    `[ "$3" != --dry-run ] || exit 1
printf '%s\\0' "$@" > ${record}.args; env > ${record}.env; cat > ${record}.input
echo 'gh ran' >&2; ${ending}`,
  );
  return () => ({
    args: box.read(`${record}.args`).split('\0').slice(0, -1),
    env: box.read(`${record}.env`),
    input: box.read(`${record}.input`),
  });
}
