// Adds to and removes from a list in a JSON file with comments. jsonc-parser's own `modify` reformats
// neighbouring lines and drops comments beside a removed item, so the edits are made from its syntax tree.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  stripComments,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { UserError } from '../../model/errors.js';

const endOf = (node: Node) => node.offset + node.length;

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (root?.type === 'object' && !errors.length) return root;
  const line = text.slice(0, errors[0]?.offset ?? 0).split('\n').length;
  throw new UserError(`it is not a valid JSON object (line ${line}). Mend it, then run this again.`);
}

/** The offset of the comma that follows a node, if one does. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function append(text: string, parent: Node, depth: number, key: string | undefined, value: unknown): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const member = `\n${key ? `"${key}": ` : ''}${JSON.stringify(value, null, unit)}`;
  const indented = member.replaceAll('\n', newline + unit.repeat(depth + 1));
  const at = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const last = parent.children?.at(-1);
  if (!last)
    return (
      text.slice(0, at) +
      indented +
      (parent.length === 2 ? newline + unit.repeat(depth) : '') +
      text.slice(at)
    );
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${indented},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${indented}${text.slice(at)}`;
}

/** Adds `item` at the end of the list at `path`, and any object that is missing on the way to it. */
export function addToList(text: string, path: string[], item: unknown): string {
  let parent = rootOf(text);
  for (const [depth, key] of path.entries()) {
    const node = findNodeAtLocation(parent, [key]);
    const rest = path.slice(depth + 1);
    if (!node) {
      const value = rest.reduceRight<unknown>((inner, name) => ({ [name]: inner }), [item]);
      return append(text, parent, depth, key, value);
    }
    if (node.type !== (rest.length ? 'object' : 'array'))
      throw new UserError(
        `its "${key}" is not ${rest.length ? 'an object' : 'a list'}. Mend it, then run this again.`,
      );
    parent = node;
  }
  return append(text, parent, path.length, undefined, item);
}

export function listAt(text: string, path: (string | number)[]): unknown[] {
  const node = findNodeAtLocation(rootOf(text), path);
  return node?.type === 'array' ? (getNodeValue(node) as unknown[]) : [];
}

/** Removes the value at `path`, and each list or object around it that would be left with nothing in it. */
export function removeAt(text: string, path: (string | number)[]): string {
  const value = findNodeAtLocation(rootOf(text), path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const parent = node?.parent;
  if (!node || !parent) return text;
  const around = text.slice(parent.offset + 1, node.offset) + text.slice(endOf(node), endOf(parent) - 1);
  if (/^[\s,]*$/.test(around)) {
    if (parent.parent) return removeAt(text, path.slice(0, -1));
    return `${text.slice(0, parent.offset)}{}${text.slice(endOf(parent))}`;
  }
  const previous = parent.children?.[parent.children.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const marked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const [before, after] = [marked.slice(0, node.offset), marked.slice(endOf(node))];
  // A line comment before the item needs its newline if something else follows on the item's line.
  const inComment = !stripComments(`${before.trimEnd()} 0`, ' ').endsWith('0');
  const needsNewline = inComment && !/^\0?[ \t]*\r?\n/.test(after);
  return ((needsNewline ? before : before.trimEnd()) + after).replace('\0', '');
}
