import { realpathSync } from 'node:fs';
import { Failed, failure, oneLine } from '../failure.js';
import { lastWords } from '../output.js';
import type { Failure } from '../types.js';
import type { Session } from '../vendor.js';
import { overrides } from './login.js';

export function sandboxFailure(said: string): Failure {
  return failure(
    'incompatible',
    `its sandbox cannot start: ${oneLine(said)}. Get "codex sandbox -- true" to work: on Linux it needs bubblewrap and unprivileged user namespaces.`,
  );
}

/** `-s read-only` would let it read the whole disk. */
function profile(program: string): string[] {
  // Commands run through Codex's own binary, and its ripgrep lies beside that in a package.
  const installation = /^.*\/node_modules\/@openai(?=\/)/.exec(program)?.[0] ?? program;
  return overrides({
    default_permissions: 'review',
    'permissions.review.filesystem': {
      ':minimal': 'read',
      ':workspace_roots': 'read',
      [installation]: 'read',
    },
  });
}

/** The options that confine reads to the working directory. Tried first, as Codex exits 0 when no command can run. */
export async function workingSandbox(session: Session, env: NodeJS.ProcessEnv): Promise<string[]> {
  const attempt = async (program: string) => {
    const args = profile(program);
    return { args, ...(await session.run({ args: ['sandbox', ...args, '--', 'true'], env })) };
  };
  let result = await attempt(realpathSync(session.path));
  // Behind a version manager's shim, only this error tells where the binary is.
  const binary = /execvp (\/.*codex[^/]*): No such file/.exec(result.stderr)?.[1];
  if (binary) result = await attempt(binary);
  if (result.exitCode === 0) return result.args;
  const crash = session.crashed(result);
  throw new Failed(crash.kind === 'failed' ? sandboxFailure(lastWords(result.stderr)) : crash);
}
