import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { privateHome } from '../private-home.js';
import { pick, type Session } from '../vendor.js';
import { opencodeHome, opencodeLayers } from './vendor.js';

const LOGIN_SETTINGS = ['provider', 'enabled_providers', 'disabled_providers', 'enterprise'];

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => value?.constructor === Object;

function merge(lower: Tree, higher: Tree): Tree {
  const merged = { ...lower };
  for (const [key, value] of Object.entries(higher)) {
    const below = lower[key];
    merged[key] = isTree(below) && isTree(value) ? merge(below, value) : value;
  }
  return merged;
}

/** The user's providers. A key given as `{file:name}` is relative to the file that names it. */
function ownProviders(): Tree {
  const layers = opencodeLayers().map(({ path, settings }) => {
    const absolute = (_: string, name: string) => `{file:${resolve(dirname(path), name)}}`;
    const text = JSON.stringify(pick(settings, LOGIN_SETTINGS));
    return JSON.parse(text.replace(/\{file:([^~}][^}]*)\}/g, absolute)) as Tree;
  });
  return layers.reduce(merge, {});
}

/**
 * The environment of a read-only OpenCode. It gets a configuration directory of ours, as no option keeps out the
 * user's AGENTS.md, tools and MCP servers. Logins are in its data directory, which stays the user's.
 */
export function confine(session: Session, system: string): NodeJS.ProcessEnv {
  const home = privateHome('opencode', opencodeHome());
  // Output saved from the user's own sessions stays readable unless it is denied by name.
  const saved = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'opencode/tool-output/*');
  const outside = { '*': 'deny', [saved]: 'deny' };
  const permission = {
    '*': 'deny',
    read: 'allow',
    grep: 'allow',
    glob: 'allow',
    external_directory: outside,
  };
  const settings = {
    ...ownProviders(),
    agent: { reviewer: { mode: 'primary', prompt: system, permission } },
    share: 'disabled',
    snapshot: false,
    lsp: false,
    formatter: false,
    // Or a prompt that is too long is summarised, and the summary reviewed.
    compaction: { auto: false },
  };
  for (const name of ['objects/empty', 'refs/empty']) session.file(`git/${name}`, '');
  return {
    // It runs plugins from every directory up to the top of a repository, so ours is made the top of an empty one.
    GIT_DIR: dirname(session.file('git/HEAD', 'ref: refs/heads/main\n')),
    GIT_WORK_TREE: session.directory,
    // Calls that share a new database race to set it up. This also keeps reviews out of the user's history.
    OPENCODE_DB: join(session.scratch, 'sessions.db'),
    XDG_CONFIG_HOME: home,
    // The only way to keep it from loading ~/.opencode too.
    OPENCODE_TEST_HOME: home,
    OPENCODE_CONFIG: session.file('opencode.json', JSON.stringify(settings)),
    OPENCODE_CONFIG_DIR: undefined,
    OPENCODE_CONFIG_CONTENT: undefined,
    // If our agent were not found it would fall back to its own, which may do anything.
    OPENCODE_PERMISSION: JSON.stringify(permission),
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_DISABLE_CLAUDE_CODE: '1',
    OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_AUTO_SHARE: undefined,
  };
}
