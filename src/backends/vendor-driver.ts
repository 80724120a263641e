import { delimiter, dirname, join } from 'node:path';
import { removeDirectory, temporaryDirectory, writeAtomic } from '../support/files.js';
import type { Driver } from './backend.js';
import { searchPath } from './environment.js';
import { type Advice, CUT_OFF, EMPTY, explain, Failed, kindOf } from './failure.js';
import { breaksOff, describeExit, lastWords, unwrapped } from './output.js';
import { runProcess } from './process.js';
import { failureOf } from './reviewer.js';
import type { Session, Vendor } from './vendor.js';

export async function vendorDriver(vendor: Vendor, path: string, model: string | null): Promise<Driver> {
  const { adapter } = await vendor.load();
  const reinstall = `npm install -g ${vendor.package}@${vendor.tested}`;
  const advice: Advice = {
    missing: `To install it again: ${reinstall}`,
    'logged-out': vendor.logIn,
    incompatible: `Update adversarial-review, or install the version it is tested with: ${reinstall}`,
    failed: `Check that ${vendor.name} works by itself${model ? ` with the model ${model}` : ''}.`,
  };
  // The Node that runs us is new enough for CLIs from npm; the one on a bare PATH may not be.
  const PATH = [dirname(process.execPath), ...searchPath()].join(delimiter);

  async function inSession<T>(
    cwd: string | null,
    signal: AbortSignal,
    use: (session: Session) => Promise<T>,
  ) {
    const scratch = temporaryDirectory();
    const directory = cwd ?? scratch;
    const session: Session = {
      path,
      model,
      directory,
      scratch,
      file(name, text) {
        writeAtomic(join(scratch, name), text);
        return join(scratch, name);
      },
      run: ({ env, ...rest }) =>
        runProcess(path, { ...rest, env: { PATH, NO_COLOR: '1', ...env } }, { cwd: directory, signal }),
      explain: (said, { status, kind } = {}) =>
        explain(kind ?? kindOf(said, status), unwrapped(said), advice),
      crashed(output) {
        if (output.exitCode === 126 || output.exitCode === 127)
          return explain('missing', describeExit(output), advice);
        // A usage error comes first, with the whole help text after it; other errors come last.
        const first = /^(?!warning).*\S.*/im.exec(output.stderr)?.[0] ?? '';
        const said = [first, lastWords(output.stderr)].find((text) => kindOf(text) !== 'failed');
        return session.explain(said ?? describeExit(output));
      },
    };
    try {
      return await use(session);
    } finally {
      removeDirectory(scratch);
    }
  }

  return {
    async ask(call) {
      const answer = await inSession(call.directory, call.signal, (session) => adapter.ask(session, call));
      if (!answer.text.trim()) throw new Failed(EMPTY);
      if (breaksOff(answer.text)) throw new Failed(CUT_OFF);
      return { ...answer, model: answer.model ?? model };
    },
    status: (signal) =>
      inSession(null, signal, async (session) => {
        let version: string | null = null;
        try {
          const output = await session.run({ args: ['--version'] });
          if (output.exitCode !== 0) throw new Failed(session.crashed(output));
          version = /\d+\.\d+\.\d+(-[\w.]*\w)?/.exec(output.stdout)?.[0] ?? null;
          if (version && vendor.oldest && version.localeCompare(vendor.oldest, 'en', { numeric: true }) < 0) {
            throw new Failed(
              session.explain(`${version} is older than ${vendor.oldest}`, { kind: 'incompatible' }),
            );
          }
          return { version, login: await adapter.login(session), problem: null };
        } catch (error) {
          return { version, login: null, problem: failureOf(error).reason };
        }
      }),
  };
}
