// Follows a command line without running any of it, to learn which programs it starts, where, and with what.
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { forEachChild, parse, type Assignment, type Command, type SyntaxNode } from 'unbash';
import { nestedScript, predictOutput, unwrap } from './shell-programs.js';
import { hereDocValue, isKnown, UNKNOWN, wordValue, type Expander } from './shell-words.js';

/** One program that the line starts. Any of its strings may hold `UNKNOWN`. */
export interface Invocation {
  words: string[];
  cwd: string;
  /** The variables that the line itself has set. */
  env: Record<string, string>;
  input: string;
  /** A file's text at this point of the line. */
  read(path: string): string;
}

interface Scope {
  cwd: string;
  env: Record<string, string>;
}

interface Line {
  invocations: Invocation[];
  /** What earlier commands wrote, or may have written, by absolute path. */
  files: Map<string, string>;
  readFile(path: string): string;
}

const fork = (scope: Scope): Scope => ({ cwd: scope.cwd, env: { ...scope.env } });

export function within(cwd: string, path: string): string {
  return isKnown(path) && (isKnown(cwd) || isAbsolute(path)) ? resolve(cwd, path) : UNKNOWN;
}

function expanderFor(scope: Scope, line: Line): Expander {
  // Other variables stay unknown: the hook's environment is not the shell's, and may hold secrets.
  const usual: Record<string, string> = { HOME: homedir(), PWD: scope.cwd, TMPDIR: tmpdir() };
  return {
    variable: (name) => new Map(Object.entries({ ...usual, ...scope.env })).get(name) ?? UNKNOWN,
    output: (script) => follow(script, fork(scope), line, UNKNOWN),
  };
}

function followCommand(command: Command, scope: Scope, line: Line, piped: string): string {
  const expander = expanderFor(scope, line);
  const assigned = ({ name, value, append }: Assignment) =>
    [name, value.type === 'Word' && !append ? wordValue(value, expander, true) : UNKNOWN] as const;
  const prefix = Object.fromEntries(
    command.prefix.filter((each) => each.type === 'Assignment').map(assigned),
  );
  const given = [...(command.name ? [command.name] : []), ...command.args].map((each) =>
    each.type === 'Word' ? wordValue(each, expander) : assigned(each).join('='),
  );
  const { words, env, directory } = unwrap(given);
  const [name, ...args] = words;
  const cwd = within(scope.cwd, directory);
  const files = new Map(line.files);
  const read = (path: string, full = within(cwd, path)) =>
    isKnown(full) ? (files.get(full) ?? line.readFile(full)) : UNKNOWN;

  let input = piped;
  const writes: { path: string; operator: string }[] = [];
  for (const redirect of command.redirects) {
    const target =
      'target' in redirect && redirect.target ? wordValue(redirect.target, expander, true) : UNKNOWN;
    if (redirect.type === 'HereDoc') input = hereDocValue(redirect, expander);
    else if (redirect.type === 'HereString') input = `${target}\n`;
    else if (redirect.operator === '<') input = read(target);
    else writes.push({ path: target, operator: redirect.descriptor ? '' : redirect.operator });
  }

  const inner = { cwd, env: { ...scope.env, ...prefix, ...env } };
  const script = name === 'eval' ? args.join(' ') : nestedScript(words);
  if (script !== undefined) return follow(parse(script), name === 'eval' ? scope : inner, line, input);
  if (!command.name) scope.env = inner.env;
  else if (name === 'export') Object.assign(scope.env, unwrap(['env', ...args]).env);
  else if (name === 'cd' || name === 'pushd' || name === 'popd') {
    const target = args.find((word) => !/^-./.test(word)) ?? (name === 'cd' ? homedir() : '-');
    scope.cwd = within(scope.cwd, target === '-' ? UNKNOWN : target);
  } else line.invocations.push({ words, ...inner, input, read });

  const output = command.name ? predictOutput(words, input, read) : writes.length ? '' : input;
  // A program that is given a file's name may change the file.
  if (name !== 'cat') for (const word of args) line.files.set(within(cwd, word), UNKNOWN);
  for (const { path, operator } of writes) {
    const text = operator === '>' ? output : operator === '>>' ? read(path) + output : UNKNOWN;
    line.files.set(within(cwd, path), text);
  }
  return writes.some(({ operator }) => operator) ? UNKNOWN : output;
}

/** Follows one node, and returns what it prints. */
function follow(node: SyntaxNode, scope: Scope, line: Line, input: string): string {
  const inOrder = (nodes: readonly SyntaxNode[], where: Scope) =>
    nodes.map((each) => follow(each, where, line, input)).join('');
  switch (node.type) {
    case 'Command':
      return followCommand(node, scope, line, input);
    case 'Script':
    case 'CompoundList':
      return inOrder(node.commands, scope);
    case 'AndOr':
      return inOrder(node.commands, scope) + (node.operators.includes('||') ? UNKNOWN : '');
    case 'Statement':
      return follow(node.command, node.background ? fork(scope) : scope, line, input);
    case 'BraceGroup':
      return follow(node.body, scope, line, input);
    case 'Subshell':
      return follow(node.body, fork(scope), line, input);
    case 'Pipeline': {
      const where = () => (node.commands.length > 1 ? fork(scope) : scope);
      return node.commands.reduce((piped, each) => follow(each, where(), line, piped), input);
    }
    case 'Function':
      return '';
    case 'Redirect':
      if (node.target)
        line.files.set(within(scope.cwd, wordValue(node.target, expanderFor(scope, line))), UNKNOWN);
      return UNKNOWN;
    default: {
      // A branch or a loop may or may not run, so what it changes is unknown afterwards.
      const inside = fork(scope);
      forEachChild(node, (child) => void follow(child, inside, line, UNKNOWN));
      if (inside.cwd !== scope.cwd) scope.cwd = UNKNOWN;
      for (const [name, value] of Object.entries(inside.env))
        if (scope.env[name] !== value) scope.env[name] = UNKNOWN;
      return UNKNOWN;
    }
  }
}

/** The programs that a command line starts, in order. `readFile` returns a file's text, or `UNKNOWN`. */
export function invocationsOf(source: string, cwd: string, readFile: (path: string) => string): Invocation[] {
  const line: Line = { invocations: [], files: new Map(), readFile };
  follow(parse(source), { cwd, env: {} }, line, UNKNOWN);
  return line.invocations;
}
