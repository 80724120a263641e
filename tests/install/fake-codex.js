import { join } from 'node:path';

/** A `codex` that answers only the questions that setup asks. It is logged in unless LOGGED_OUT is set. */
export function fakeCodex(box) {
  const path = join(box.bin, 'codex');
  box.script(
    path,
    `[ "$1" != --version ] || exec echo codex-cli 0.177.4
[ -z "$LOGGED_OUT" ] || { echo 'Not logged in' >&2; exit 1; }
echo 'Logged in using ChatGPT' >&2`,
  );
  return path;
}
