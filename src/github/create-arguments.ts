const SHORT_NAMES: Record<string, string> = {
  a: 'assignee',
  B: 'base',
  b: 'body',
  F: 'body-file',
  H: 'head',
  l: 'label',
  m: 'milestone',
  p: 'project',
  r: 'reviewer',
  R: 'repo',
  T: 'template',
  t: 'title',
};
const TAKES_VALUE = new Set([...Object.values(SHORT_NAMES), 'attach', 'recover']);
const SHORT_SWITCHES: Record<string, string> = { d: 'draft', e: 'editor', f: 'fill', h: 'help', w: 'web' };

/** A command line of `gh pr create`, read as gh's own flag parser reads it. */
export interface CreateArguments {
  /** Everything after `gh`, without our `--security`. */
  args: string[];
  /** The words that are neither flags nor values, starting with `pr` and `create`. */
  command: string[];
  /** By long name. The last repeat wins. Null stands for a value that is not known yet. */
  values: Map<string, string | null>;
  /** The long names of the switches that are on, `security` among them. */
  switches: Set<string>;
}

/** The flags in one word, each with the value that is attached to it, if any. */
function flagsIn(word: string): [string, string | undefined][] {
  if (word.startsWith('--')) {
    const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    return [[name, value]];
  }
  const flags: [string, string | undefined][] = [];
  for (let index = 1; index < word.length; index++) {
    const letter = word.charAt(index);
    const name = SHORT_NAMES[letter] ?? SHORT_SWITCHES[letter] ?? letter;
    const rest = word.slice(index + 1);
    if (/^=./s.test(rest)) return [...flags, [name, rest.slice(1)]];
    if (TAKES_VALUE.has(name)) return [...flags, [name, rest || undefined]];
    flags.push([name, undefined]);
  }
  return flags;
}

/** Reads gh's arguments, or returns null if they are for another command. An unknown flag is left to gh. */
export function parseCreateArguments(words: string[]): CreateArguments | null {
  const command: string[] = [];
  const parsed: CreateArguments = { args: [], command, values: new Map(), switches: new Set() };
  const queue = [...words];
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    if (!/^--security(=|$)/.test(word)) parsed.args.push(word);
    if (word === '--') parsed.args.push(...queue.splice(0));
    else if (!word.startsWith('-')) command.push(word);
    else {
      for (const [name, attached] of flagsIn(word)) {
        if (TAKES_VALUE.has(name)) {
          const next = attached === undefined ? queue.splice(0, 1) : [];
          parsed.args.push(...next);
          parsed.values.set(name, attached ?? next[0] ?? '');
        } else if (/^(0|f|false)$/i.test(attached ?? '')) parsed.switches.delete(name);
        else parsed.switches.add(name);
      }
    }
  }
  return command[0] === 'pr' && ['create', 'new'].includes(command[1] ?? '') ? parsed : null;
}
