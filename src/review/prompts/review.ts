import type { Change } from '../../model/change.js';
import type { Finding } from '../../model/finding.js';
import { template } from '../../package-files.js';
import { digest, shorten } from '../../support/text.js';
import { fileHeading, pathText, quoted } from './code-text.js';

const MAX_LIST_LENGTH = 16_000;
const MAX_MESSAGES_LENGTH = 4000;

/** What the user adds to every review. */
export interface Brief {
  /** Replaces the review instructions. */
  instructions: string | null;
  guidelines: string | null;
}

const texts = new Map<string, string>();

/** A template under `prompts/` that has no names to fill in. */
export function wording(name: string): string {
  if (!texts.has(name)) texts.set(name, template(`prompts/${name}.md`).trim());
  return texts.get(name) ?? '';
}

export const promptVersion = (): string => digest(...['review', 'data', 'fields'].map(wording));

export const guidelinesText = ({ guidelines }: Brief): string =>
  guidelines ? `\nThe project's guidelines:\n${guidelines}\n` : '';

export function instructionsFor(brief: Brief, persona?: string): string {
  const focus = persona ?? (brief.instructions ? '' : wording('focus'));
  return `${brief.instructions ?? wording('instructions')} ${focus}\n${guidelinesText(brief)}`.trim();
}

export const tagged = (tag: string, content: string): string =>
  content ? `<${tag}>\n${content}\n</${tag}>\n` : '';

/** Which files a reviewer can open. */
export type Access = 'files' | 'checkout' | 'none';

export function fill(name: string, reach: Access, values: Record<string, string>): string {
  const access = wording(`access-${reach}`);
  return template(`prompts/${name}.md`, {
    access,
    data: wording('data'),
    finding: wording('finding'),
    fields: wording('fields'),
    ...values,
  });
}

export function findingHeading(label: string, { severity, file, line }: Finding): string {
  return `${label} ${severity} ${file === null ? '(PR text or commit message)' : `${pathText(file)}:${line}`}`;
}

export const labelAt = (index: number): string => `F${index + 1}`;

function upTo<T>(limit: number, items: T[], render: (item: T) => string, noun: string): string {
  const shown: string[] = [];
  for (const item of items) {
    const entry = render(item);
    if ((limit -= entry.length + 1) < 0)
      return [...shown, `> (and ${items.length - shown.length} more ${noun})`].join('\n');
    shown.push(entry);
  }
  return shown.join('\n');
}

/** What one call is shown. */
export interface Showing {
  change: Change;
  /** The diffs of `paths`, rendered. */
  diff: string;
  paths: ReadonlySet<string>;
  withText: boolean;
  open: Finding[];
  access: Access;
}

function changeText({ change, diff, paths, withText, open }: Showing): string {
  const others = change.files.filter(({ path }) => !paths.has(path));
  const message = (text: string) => quoted(shorten(text, MAX_MESSAGES_LENGTH / 4));
  const earlier = open.map(
    (each, index) =>
      `${findingHeading(labelAt(index), each)}\n${quoted(`${each.claim}\nQuote: ${each.evidence}`)}`,
  );
  return [
    tagged('pr-text', withText ? quoted([change.title, change.body].filter(Boolean).join('\n\n')) : ''),
    tagged('commit-messages', upTo(MAX_MESSAGES_LENGTH, change.messages, message, 'messages')),
    tagged(
      'other-files-of-the-change',
      upTo(MAX_LIST_LENGTH, others, (file) => `> ${fileHeading(file)}`, 'files'),
    ),
    tagged('diff', diff),
    tagged('open-findings', earlier.join('\n')),
  ]
    .join('')
    .trimEnd();
}

export function reviewPrompt(instructions: string, showing: Showing): string {
  const { change, paths, withText, open, access } = showing;
  const asks = [
    paths.size && change.files.some(({ path, leftOut }) => !leftOut && !paths.has(path)) && 'ask-elsewhere',
    withText && (paths.size ? 'ask-text' : 'ask-text-only'),
    open.length && 'ask-open',
  ];
  return fill('review', access, {
    instructions,
    change: changeText(showing),
    asks: asks.map((name) => (name ? `\n${wording(name)}\n` : '')).join(''),
    resolved: open.length ? ',"resolved":[{"finding":"F1","file":"path","evidence":"..."}]' : '',
  });
}

export function auditPrompt(brief: Brief, showing: Showing): string {
  return fill('audit', showing.access, { guidelines: guidelinesText(brief), change: changeText(showing) });
}
