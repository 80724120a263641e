import { template } from '../../package-files.js';
import { digest } from '../../support/text.js';
import type { FileKind } from './harnesses.js';

/** How every text spells our command. Claude Code's sandbox exclusion matches this spelling only. */
const COMMAND = 'adversarial-review';
export const SANDBOX_EXCLUSION = `${COMMAND} *`;

const STAMP = /^(?:#|<!--) Written by "adversarial-review setup agents" \((\w+)\).*\n/m;

function withSteps(name: string): string {
  const steps = template('agents/steps.md', { command: COMMAND }).trimEnd();
  return template(`agents/${name}`, { command: COMMAND, steps });
}

/** For AGENTS.md, and for other skills that push or open a pull request. */
export const prePullRequestBlock = (): string => withSteps('block.md');

function unstamped(kind: FileKind): string {
  const description = JSON.stringify(template('agents/description.txt').trim());
  const skill = withSteps('skill.md');
  const asked = (placeholder: string) => `${skill}\nThe user's request, if any: ${placeholder}\n`;
  if (kind === 'skill') return `---\nname: ${COMMAND}\ndescription: ${description}\n---\n\n${skill}\n`;
  if (kind === 'opencode-command') return `---\ndescription: ${description}\n---\n\n${asked('$ARGUMENTS')}\n`;
  return `description = ${description}\nprompt = '''\n${asked('{{args}}')}'''\n`;
}

/** A harness's file. Its last line holds a hash of the rest, which later tells whether someone edited it. */
export function harnessFileText(kind: FileKind): string {
  const text = unstamped(kind);
  const stamp = `Written by "adversarial-review setup agents" (${digest(text)}), which leaves it alone once edited.`;
  return text + (kind === 'gemini-command' ? `# ${stamp}\n` : `<!-- ${stamp} -->\n`);
}

export function isUnedited(text: string): boolean {
  return STAMP.exec(text)?.[1] === digest(text.replace(STAMP, ''));
}
