import { printable } from '../../support/text.js';

/** HTML that is known to be safe. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | null | undefined | Content[];

/** A template in which every value is escaped, unless it is itself `Markup`. Quote every attribute. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A model's prose, with its `code spans` set as code. */
export function prose(text: string): Markup {
  return markup`${text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part))}`;
}
