import { basename } from 'node:path';
import { CURRENT_BRANCH, UNKNOWN } from './shell-words.js';

/** Programs that run their arguments as a command, each with its options that take a value. */
const WRAPPERS = new Map([
  ['builtin', []],
  ['command', []],
  ['env', ['-u', '--unset', '-C', '--chdir']],
  ['exec', ['-a']],
  ['nice', ['-n']],
  ['nohup', []],
  ['stdbuf', ['-i', '-o', '-e']],
  ['timeout', ['-k', '-s', '--kill-after', '--signal']],
]);

const PRINTS_BRANCH = /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/;

export interface Unwrapped {
  words: string[];
  env: Record<string, string>;
  /** Where `env -C` runs it. */
  directory: string;
}

/** The command inside `env`, `timeout` and the like, with its program's directory left off. */
export function unwrap(given: string[]): Unwrapped {
  const result: Unwrapped = { words: [...given], env: {}, directory: '.' };
  const { words } = result;
  for (;;) {
    const name = basename(words.shift() ?? '');
    const takesValue = WRAPPERS.get(name);
    if (!takesValue || (name === 'command' && /^-[vV]/.test(words[0] ?? ''))) {
      words.unshift(name);
      return result;
    }
    while (/^-|^\w+=/.test(words[0] ?? '')) {
      const word = words.shift() ?? '';
      const [, key = word, attached] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      const value = attached ?? (takesValue.includes(key) ? words.shift() : undefined) ?? '';
      if (key === '-C' || key === '--chdir') result.directory = value;
      else if (!key.startsWith('-')) result.env[key] = value;
    }
    if (name === 'timeout') words.shift();
  }
}

/** The script that a command hands to another shell, if it does. */
export function nestedScript([name = '', ...args]: string[]): string | undefined {
  if (!/^(ba|da|z)?sh$/.test(name)) return undefined;
  const flag = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  return flag < 0 ? undefined : args[flag + 1];
}

/** What the few commands that agents build a text with would print. None of them is run. */
export function predictOutput(words: string[], input: string, read: (path: string) => string): string {
  const [name, ...args] = words;
  const [first = '', ...others] = args;
  if (name === 'cat' && !args.some((word) => /^-./.test(word)))
    return args.length ? args.map((path) => (path === '-' ? input : read(path))).join('') : input;
  if (name === 'echo' && !first.startsWith('-') && !args.join('').includes('\\'))
    return `${args.join(' ')}\n`;
  if (name === 'printf' && /^%s(\\n)?$/.test(first))
    return others.map((word) => (first === '%s' ? word : `${word}\n`)).join('');
  if (name === 'printf' && !/^-|%|\\[^n]/.test(first)) return first.replaceAll('\\n', '\n');
  return PRINTS_BRANCH.test(words.join(' ')) ? CURRENT_BRANCH : UNKNOWN;
}
