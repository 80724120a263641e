import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isInside } from '../../support/files.js';
import { Failed } from '../failure.js';
import { parseObject } from '../output.js';
import { keepSettings } from '../private-home.js';
import type { Session } from '../vendor.js';
import { copilotHome, copilotSettings } from './vendor.js';

const READ_ONLY = [
  ...['--available-tools=view,grep,glob', '--deny-tool=shell', '--deny-tool=write', '--deny-tool=url'],
  ...['--disallow-temp-dir', '--disable-builtin-mcps', '--no-custom-instructions', '--no-ask-user'],
  // The folder is ours, and the settings in it count only when it is trusted.
  ...['--no-auto-update', '--no-remote-export', '--trust-folder'],
];

/** Prepares the working directory, and returns the options that go with it. The home stays the user's, for its login. */
export async function confine(session: Session): Promise<{ args: string[]; env: NodeJS.ProcessEnv }> {
  const env = {
    COPILOT_ALLOW_ALL: undefined,
    COPILOT_CUSTOM_INSTRUCTIONS_DIRS: undefined,
    COPILOT_SKILLS_DIRS: undefined,
  };
  keepSettings(join(session.directory, '.github/copilot/settings.json'), { disableAllHooks: true });

  // The user's MCP servers start even when their tools are hidden, and go off only by name.
  const output = await session.run({ args: ['mcp', 'list', '--json'], env });
  if (output.exitCode !== 0) throw new Failed(session.crashed(output));
  const servers = Object.keys(parseObject<{ mcpServers?: object }>(output.stdout)?.mcpServers ?? {});
  const readable = alwaysReadable().filter((path) => !isInside(path, session.directory));
  return {
    args: [
      ...READ_ONLY,
      ...readable.flatMap((path) => [`--deny-tool=read(${path})`, `--deny-tool=read(${path}/**)`]),
      ...servers.map((name) => `--disable-mcp-server=${name}`),
    ],
    env,
  };
}

/** Where the user's skills and plugins are, links followed. Copilot lets a model read there without asking. */
function alwaysReadable(): string[] {
  const roots = [
    ...['skills', 'installed-plugins'].map((name) => join(copilotHome(), name)),
    ...['.agents/skills', '.claude/skills'].map((name) => join(homedir(), name)),
    ...(copilotSettings().skillDirectories ?? []).map((path) => path.replace(/^~(?=\/)/, homedir())),
  ].filter(existsSync);
  const links = roots.flatMap((root) =>
    readdirSync(root, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() ? join(root, entry.name) : [],
    ),
  );
  return [
    ...new Set([...roots, ...[...roots, ...links.filter(existsSync)].map((path) => realpathSync(path))]),
  ];
}
