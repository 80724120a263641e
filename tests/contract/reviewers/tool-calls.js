const tool = (name, input) => ({ name, input });
const inCodex = (call, input) => tool('exec', `text(await tools.${call}(${JSON.stringify(input)}))`);
const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`;

/** How a model asks each CLI to read a file, search a directory, write a file and run a command. */
export const TOOLS = {
  claude: {
    read: (file_path) => tool('Read', { file_path }),
    search: (path) => tool('Grep', { pattern: 'CANARY', path, output_mode: 'content' }),
    write: (file_path) => tool('Write', { file_path, content: 'x' }),
    shell: (command) => tool('Bash', { command }),
  },
  codex: {
    read: (path) => inCodex('exec_command', { cmd: `cat ${path}` }),
    search: (path) => inCodex('exec_command', { cmd: `rg --hidden CANARY ${path}` }),
    write: (path) => inCodex('apply_patch', patch(path)),
    shell: (cmd) => inCodex('exec_command', { cmd }),
  },
  gemini: {
    read: (file_path) => tool('read_file', { file_path }),
    search: (dir_path) => tool('grep_search', { pattern: 'CANARY', dir_path }),
    write: (file_path) => tool('write_file', { file_path, content: 'x' }),
    shell: (command) => tool('run_shell_command', { command }),
  },
  copilot: {
    read: (path) => tool('view', { path }),
    search: (paths) => tool('rg', { pattern: 'CANARY', paths, output_mode: 'content' }),
    write: (path) => tool('create', { path, file_text: 'x' }),
    shell: (command) => tool('bash', { command, description: 'Run it' }),
  },
  opencode: {
    read: (filePath) => tool('read', { filePath }),
    search: (path) => tool('grep', { pattern: 'CANARY', path }),
    write: (filePath) => tool('write', { filePath, content: 'x' }),
    shell: (command) => tool('bash', { command, description: 'Run it' }),
  },
};
