import { parseArgs } from 'node:util';

export interface PushArguments {
  remote: string | undefined;
  refspecs: string[];
  /** `--all`, `--branches` or `--mirror`. */
  branches: boolean;
  /** `--tags` or `--mirror`. */
  tags: boolean;
  /** Undefined leaves it to the configuration. */
  followTags: boolean | undefined;
}

const TEXT = { type: 'string' } as const;
const OPTIONS = {
  repo: TEXT,
  exec: TEXT,
  'receive-pack': TEXT,
  'recurse-submodules': TEXT,
  'push-option': { type: 'string', short: 'o' },
  'dry-run': { type: 'boolean', short: 'n' },
  delete: { type: 'boolean', short: 'd' },
  help: { type: 'boolean', short: 'h' },
} as const;

/** Reads the arguments of `git push`. Null if it publishes nothing, or asks for hooks to be skipped. */
export function parsePushArguments(args: string[]): PushArguments | null {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  if (values['dry-run'] || values.delete || values.help || values['no-verify']) return null;
  const [remote = values.repo as string | undefined, ...words] = positionals;
  return {
    remote,
    refspecs: words.flatMap((word, index) => {
      if (words[index - 1] === 'tag') return `refs/tags/${word}`;
      return word === 'tag' ? [] : word;
    }),
    branches: Boolean(values.all ?? values.branches ?? values.mirror),
    tags: Boolean(values.tags ?? values.mirror),
    followTags: values['no-follow-tags'] ? false : values['follow-tags'] ? true : undefined,
  };
}
