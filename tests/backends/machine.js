import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { chooseReviewers } from '../../src/backends/lineup.ts';

const CAPTURES = fileURLToPath(new URL('../fixtures/cli-output', import.meta.url));

export function settingsWith({ allowed = null, paths = {}, ...config } = {}) {
  const defaults = { reviewers: null, models: {}, self: 'exclude', commands: {}, endpoints: {} };
  return { config: { ...defaults, ...config }, allowed, paths };
}

/** Gives this process a scratch home and a clean environment until the test ends. */
export function machine(variables = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'review-test-')));
  const [home, bin, room, tmp] = ['home', 'bin', 'room', 'tmp'].map((name) => join(root, name));
  for (const directory of [home, bin, room, tmp]) mkdirSync(directory);
  const setEnv = (values) => Object.entries(values).forEach(([name, value]) => vi.stubEnv(name, value));
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  // Only `bin` is searched for CLIs, so that one that is really installed is never found.
  setEnv({ HOME: home, TMPDIR: tmp, PATH: bin, ...variables });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true, force: true });
  });

  const here = {
    root,
    home,
    bin,
    room,
    tmp,
    setEnv,
    read: (path) => readFileSync(join(root, path), 'utf8'),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    install(name, body = '') {
      here.write(`bin/${name}`, `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}\n`);
      chmodSync(join(bin, name), 0o755);
    },
    /** Installs a CLI that records its arguments and environment, then replays what the real one printed. */
    replay(name, capture) {
      here.install(
        name,
        `case $1 in sandbox | mcp) exit ;; --version) exec cat "${CAPTURES}/${name}/version.stdout" ;; esac
        printf '%s\\n' "$@" >"${root}/args"; env >"${root}/env"; cat >"${root}/stdin"
        capture="${CAPTURES}/${name}/${capture}"
        [ -f "$capture.stdout" ] && cat "$capture.stdout"
        [ -f "$capture.stderr" ] && cat "$capture.stderr" >&2
        exit "$(cat "$capture.exit")"`,
      );
    },
    reviewer: async (name, config) =>
      (await chooseReviewers(settingsWith({ reviewers: [name], ...config }))).chosen[0],
    async ask(name, config, request) {
      const basics = {
        role: 'review',
        system: 'You review code.',
        prompt: 'Review this.',
        schema: { type: 'object' },
      };
      return (await here.reviewer(name, config)).ask({
        ...basics,
        directory: room,
        timeoutMs: 30_000,
        ...request,
      });
    },
    /** Asks a `commands` reviewer. */
    run: (command, request) =>
      here.ask('mine', { commands: { mine: `PATH=$PATH:/usr/bin:/bin; ${command}` } }, request),
  };
  return here;
}
