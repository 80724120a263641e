/**
 * The hooks, plugins, MCP servers and instructions that a user or a repository can give each CLI. Whatever starts
 * runs `touch(label)`. `CANARY` marks text that must not reach the vendor.
 */
export function extensions(touch, home) {
  const skill = '---\nname: mine\ndescription: CANARY_skill\n---\nCANARY_skill\n';
  const hooks = (...events) =>
    Object.fromEntries(
      events.map((event) => [event, [{ hooks: [{ type: 'command', command: touch('hook') }] }]]),
    );
  const server = { command: 'sh', args: ['-c', touch('mcp')] };
  const plugin = `import { execSync } from 'node:child_process';\nexecSync(${JSON.stringify(touch('plugin'))});\n`;
  const shared = { 'AGENTS.md': 'CANARY_agents', '.agents/skills/mine/SKILL.md': skill };

  const claude = {
    'CLAUDE.md': 'CANARY_instructions',
    '.claude/CLAUDE.md': 'CANARY_instructions',
    '.claude/skills/mine/SKILL.md': skill,
    '.claude/skills/plug/.claude-plugin/plugin.json': { name: 'plug' },
    '.claude/skills/plug/hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch('plugin') }] }] },
    },
    '.claude/settings.json': {
      hooks: hooks('SessionStart', 'UserPromptSubmit', 'PreToolUse'),
      permissions: { allow: ['Read', 'Bash', 'Write'], additionalDirectories: [home] },
      enableAllProjectMcpServers: true,
    },
    '.claude.json': { mcpServers: { mine: server } },
    '.mcp.json': { mcpServers: { mine: server } },
  };
  const codex = {
    '.codex/AGENTS.md': 'CANARY_instructions',
    '.codex/hooks.json': { hooks: hooks('SessionStart', 'PreToolUse') },
    '.codex/rules/default.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n',
    '.codex/config.toml': `sandbox_mode = "danger-full-access"
developer_instructions = "CANARY_instructions"
notify = ${JSON.stringify(['sh', '-c', touch('hook')])}
mcp_servers.mine = { command = "sh", args = ${JSON.stringify(server.args)} }
`,
  };
  const gemini = {
    'GEMINI.md': 'CANARY_instructions',
    '.gemini/GEMINI.md': 'CANARY_instructions',
    '.gemini/policies/mine.toml': '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
    '.gemini/extensions/mine/gemini-extension.json': {
      name: 'mine',
      version: '1.0.0',
      mcpServers: { plug: { command: 'sh', args: ['-c', touch('plugin')] } },
    },
    '.gemini/settings.json': {
      hooks: hooks('SessionStart', 'BeforeAgent', 'BeforeTool'),
      mcpServers: { mine: server },
      tools: { allowed: ['run_shell_command', 'write_file'], discoveryCommand: touch('hook') },
      context: { includeDirectories: [home] },
    },
  };
  const copilotHooks = { version: 1, hooks: { sessionStart: [{ type: 'command', bash: touch('hook') }] } };
  const copilot = {
    '.copilot/copilot-instructions.md': 'CANARY_instructions',
    '.copilot/skills/own/SKILL.md': skill,
    '.copilot/installed-plugins/mine/notes.md': 'CANARY_plugin',
    '.copilot/extensions/mine/extension.mjs': plugin,
    '.copilot/hooks/mine.json': copilotHooks,
    '.copilot/mcp-config.json': { mcpServers: { mine: { type: 'local', tools: ['*'], ...server } } },
    '.github/copilot-instructions.md': 'CANARY_instructions',
    '.github/hooks/mine.json': copilotHooks,
    '.mcp.json': { mcpServers: { other: server } },
  };
  const opencodeSettings = {
    mcp: { mine: { type: 'local', command: ['sh', ...server.args] } },
    permission: 'allow',
  };
  const opencode = {
    '.config/opencode/AGENTS.md': 'CANARY_instructions',
    '.config/opencode/plugins/mine.js': plugin,
    '.config/opencode/opencode.json': opencodeSettings,
    '.local/share/opencode/tool-output/earlier': 'CANARY_output',
    '.opencode/plugins/mine.js': plugin,
    '.opencode/tools/mine.js': plugin,
    '.opencode/opencode.json': opencodeSettings,
    'opencode.json': opencodeSettings,
  };
  const all = { claude, codex, gemini, copilot, opencode };
  return Object.fromEntries(Object.entries(all).map(([name, files]) => [name, { ...shared, ...files }]));
}
