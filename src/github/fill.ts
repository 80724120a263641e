import type { CommitText } from '../git/branch-facts.js';
import { askGh, GhError } from './gh.js';

/** In the order in which gh lets one win over another. */
export const FILL_FLAGS = ['fill-first', 'fill-verbose', 'fill'];
const DRY_RUN_SECONDS = 10;

export interface Text {
  title: string;
  body: string;
}

/** The text that a fill flag makes from the commits, oldest first. */
export function fillFromCommits(flag: string, branch: string, commits: CommitText[]): Text {
  const [first] = commits;
  if (first && (commits.length === 1 || flag === 'fill-first'))
    return { title: first.subject, body: first.body };
  const body =
    flag === 'fill-verbose'
      ? commits.map(({ subject, body }) => `- **${subject}**\n${body}`.replaceAll('\n', '\n  ')).join('\n\n')
      : commits.map(({ subject }) => `- **${subject}**\n`).join('');
  return { title: branch.replace(/[-_]/g, ' '), body };
}

/**
 * gh's own base branch and filled text, or null if it cannot say: it is older than 2.46, offline or logged out.
 * With `--head` and no terminal, a dry run never pushes.
 */
export async function dryRun(
  cwd: string,
  given: { head: string; base?: string; repo?: string; fill?: string },
): Promise<(Text & { base: string }) | null> {
  const { fill, ...values } = given;
  const flags = Object.entries(values).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  const args = ['pr', 'create', '--dry-run', ...flags, ...(fill ? [`--${fill}`] : ['--title=-', '--body=-'])];
  try {
    const printed = await askGh(args, { cwd, seconds: DRY_RUN_SECONDS });
    const [, fields = '', body = ''] = /^(.*?)\nbody:\n(.*?)\n?$/s.exec(printed) ?? [];
    const [title, base] = ['title', 'base'].map(
      (name) => new RegExp(`^${name}:\t(.*)`, 'm').exec(fields)?.[1],
    );
    return title === undefined || !base ? null : { title, body, base };
  } catch (error) {
    if (error instanceof GhError) return null;
    throw error;
  }
}
