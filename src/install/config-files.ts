import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isMap, isScalar, isSeq, parseDocument, type Document, type YAMLMap } from 'yaml';
import { PERSONAL_FILES } from '../config/locations.js';
import { findYaml } from '../config/markdown.js';
import { spellKey } from '../config/schema.js';
import { isTracked } from '../git/queries.js';
import type { Repository } from '../git/repository.js';
import type { Config } from '../model/config.js';
import { UserError } from '../model/errors.js';
import type { Settings } from '../model/project.js';
import { template } from '../package-files.js';
import { readText, writeAtomic } from '../support/files.js';
import { excludeFile, excluding } from './exclude.js';

const ROOT = 'adversarial_review';

const findPair = (map: YAMLMap, key: string) => map.items.find((pair) => spellKey(String(pair.key)) === key);

/** The map that holds the settings: under the root key, or at the top of a file that has none. */
function settingsMap(document: Document): YAMLMap {
  if (!isMap(document.contents) || !document.contents.items.length)
    document.contents = document.createNode({ [ROOT]: {} });
  const top = document.contents as YAMLMap;
  const root = findPair(top, ROOT);
  if (!root) return top;
  if (!isMap(root.value)) {
    const comment = isScalar(root.value) ? root.value.comment : undefined;
    root.value = Object.assign(document.createNode({}), { commentBefore: comment });
  }
  return root.value as YAMLMap;
}

/** A configuration file's text with some keys set. Its prose, comments and other keys stay. */
export function withSettings(text: string, values: Partial<Config>): string {
  const { start, end } = findYaml(text);
  // Failsafe keeps every scalar as it was typed.
  const document = parseDocument(text.slice(start, end), { schema: 'failsafe' });
  const settings = settingsMap(document);
  for (const [key, value] of Object.entries(values)) {
    const node = document.createNode(value, { flow: true });
    const pair = findPair(settings, key);
    if (!pair) settings.add(document.createPair(key, node));
    else if (isScalar(pair.value) || isSeq(pair.value)) {
      if (JSON.stringify(pair.value) === JSON.stringify(value)) continue;
      const comment = [pair.value.commentBefore, pair.value.comment].filter(Boolean).join('\n');
      pair.value = Object.assign(node, { comment: comment || undefined });
    } else pair.value = node;
  }
  let yaml = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  if (end === 0) yaml = `\`\`\`yaml\n${yaml}\`\`\`\n${text && '\n'}`;
  if (text.includes('\r\n')) yaml = yaml.replace(/\r?\n/g, '\r\n');
  return text.slice(0, start) + yaml + text.slice(end);
}

export function describeSettings(values: Partial<Config>): string {
  const describe = (value: unknown) => (Array.isArray(value) ? `[${value.join(', ')}]` : String(value));
  return Object.entries(values)
    .map(([key, value]) => `${key}: ${describe(value)}`)
    .join(', ');
}

export function writeConfigFile(path: string, text: string): void {
  if (readText(path) === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, text);
}

async function newPersonalFile(repository: Repository): Promise<string> {
  for (const name of PERSONAL_FILES) {
    const [first = name] = name.split('/');
    if (!(await isTracked(repository, repository.mainRoot, first))) return join(repository.mainRoot, name);
  }
  throw new UserError(
    `${PERSONAL_FILES[0]} is tracked by git, so it cannot hold personal settings. Run "git rm --cached ${PERSONAL_FILES[0]}".`,
  );
}

/** Sets keys in the personal file, keeps that file out of git, and returns its path. */
export async function writePersonalFile(
  { files }: Settings,
  repository: Repository,
  values: Partial<Config>,
): Promise<string> {
  const path =
    files.findLast(({ scope }) => scope === 'personal')?.path ?? (await newPersonalFile(repository));
  const name = PERSONAL_FILES.find((known) => path.endsWith(join(known))) ?? PERSONAL_FILES[0];
  writeAtomic(excludeFile(repository), excluding(readText(excludeFile(repository)), name));
  writeConfigFile(path, withSettings(readText(path) ?? template('install/personal.md'), values));
  return path;
}
