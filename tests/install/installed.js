import { createHash } from 'node:crypto';
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

// Takes the place of the CLI in hooks: records the call, then does what the RECORDER_* variables say.
const recorder = (log) => `
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
const [args, env] = [process.argv.slice(2), process.env];
if (args[0] !== 'hook') await import('./real-cli.js');
else {
  const input = args[1] === 'gh' && !env.RECORDER_READS ? null : readFileSync(0, 'utf8');
  appendFileSync(${JSON.stringify(log)}, JSON.stringify({ args, input, env, pid: process.pid }) + '\\n');
  if (args[1] !== 'gh') console.log('reviewed');
  if (env.RECORDER_HANGS) await new Promise((resolve) => setTimeout(resolve, 50_000));
  if (env.RECORDER_SIGNAL) process.kill(process.pid, env.RECORDER_SIGNAL);
  if (env.RECORDER_EXIT || args[1] !== 'gh') process.exit(Number(env.RECORDER_EXIT ?? 0));
  writeFileSync(env.ADVERSARIAL_REVIEW_GH_RAN, '');
  process.exit(spawnSync(env.ADVERSARIAL_REVIEW_GH, args.slice(2), { stdio: 'inherit' }).status);
}`;

/** A copy of the package, under an awkward path, whose `setup` is real and whose `hook` only records its calls. */
export function recordingPackage(box) {
  const root = join(box.root, `it's a "$pack&age"`);
  for (const name of ['dist', 'hooks', 'templates', 'package.json'])
    cpSync(join(PACKAGE, name), join(root, name), { recursive: true });
  const [cli, log] = [join(root, 'dist/cli.js'), join(box.root, 'hook-calls')];
  box.write({ [join(root, 'dist/real-cli.js')]: box.read(cli), [cli]: recorder(log) });
  return {
    root,
    setup: (args, options) => box.exec(process.execPath, [cli, 'setup', ...args], options),
    calls: () => (existsSync(log) ? box.read(log).trimEnd().split('\n').map(JSON.parse) : []),
  };
}

/** Every file, link and directory under some directories, but for git's own data. */
export function everyByte(...roots) {
  const entries = roots.flatMap((root) =>
    readdirSync(root, { recursive: true })
      .filter(
        (name) =>
          !/(^|\/)node_modules|^\.local(\/share)?$|^\.git\/(objects|logs|refs|index|lfs|info\/lefthook|[A-Z_]+$)/.test(
            name,
          ),
      )
      .map((name) => {
        const path = join(root, name);
        const stats = lstatSync(path);
        const digest = () => createHash('sha1').update(readFileSync(path)).digest('hex');
        const content = stats.isSymbolicLink() ? readlinkSync(path) : stats.isFile() ? digest() : 'directory';
        return [relative(join(root, '..'), path), `${stats.mode.toString(8)} ${content}`];
      }),
  );
  return Object.fromEntries(entries);
}

let changes = 0;

export async function commitAndPush(box, options) {
  await box.commit({ 'work.txt': `${++changes}\n` });
  return box.push(undefined, options);
}
