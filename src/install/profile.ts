import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { configDirectory, dataDirectory } from '../support/directories.js';
import { isInside, readText } from '../support/files.js';
import { editFile, withLines } from './edits.js';
import { shellPath } from './scripts.js';
import { shimPath } from './shim.js';

/** The user's shell profile, and the line in it that puts the shim ahead of gh. */
export interface Profile {
  path: string;
  line: string;
  hasLine: boolean;
}

function profilePath(shell: string): string {
  if (shell === 'fish') return join(dirname(configDirectory()), 'fish/config.fish');
  if (shell === 'zsh') return join(process.env.ZDOTDIR || homedir(), '.zshrc');
  if (shell !== 'bash') return join(homedir(), '.profile');
  if (process.platform !== 'darwin') return join(homedir(), '.bashrc');
  // Terminals on macOS start login shells, which read only the first of these that exists.
  const files = ['.bash_profile', '.bash_login', '.profile'].map((name) => join(homedir(), name));
  return files.find((path) => readText(path) !== null) ?? join(homedir(), '.bash_profile');
}

export function findProfile(): Profile {
  const shell = basename(process.env.SHELL ?? 'sh', '.exe');
  const directory = dirname(shimPath());
  // Profiles travel between machines, and a drive letter's colon would split PATH.
  const word = isInside(homedir(), directory)
    ? `"$HOME"${shellPath(directory.slice(homedir().length))}`
    : shellPath(directory.replace(/^(\w):/, '/$1'));
  const line = shell === 'fish' ? `set -gx PATH ${word} $PATH` : `export PATH=${word}:"$PATH"`;
  const path = profilePath(shell);
  return { path, line, hasLine: !!readText(path)?.split('\n').includes(line) };
}

export function addToProfile({ path, line }: Profile): void {
  editFile(dataDirectory(), path, (text) => withLines(text, line));
}
