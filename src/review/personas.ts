import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { expandHome } from '../change/inputs.js';
import type { MaskRules } from '../checks/masker.js';
import { maskText } from '../checks/scan.js';
import { isPersonaFile } from '../config/merge.js';
import { UserError } from '../model/errors.js';
import { packagePath } from '../package-files.js';
import { configDirectory } from '../support/directories.js';
import { readText } from '../support/files.js';
import { suggest } from '../support/suggest.js';

export interface Persona {
  name: string;
  text: string;
}

export const personasDirectory = (): string => join(configDirectory(), 'personas');

function readPersona(path: string): Persona {
  const text = readText(path)?.replaceAll('\r\n', '\n').trim();
  if (!text) throw new UserError(`personas: ${path} is missing or empty. It should say what to look for.`);
  return {
    name: basename(path)
      .replace(/\.\w+$/, '')
      .toLowerCase(),
    text,
  };
}

/** Files by name: the shipped ones, and the user's own, which win. */
function personaFiles(): Map<string, string> {
  const files = [packagePath('templates/personas'), personasDirectory()]
    .filter(existsSync)
    .flatMap((directory) =>
      readdirSync(directory)
        .filter((name) => /\.md$/i.test(name))
        .map((name): [string, string] => [name.slice(0, -3).toLowerCase(), join(directory, name)]),
    );
  return new Map(files);
}

export const listPersonas = (): Persona[] => [...personaFiles().values()].map(readPersona);

/** Each entry is a persona's name, or the path of a file. */
export async function loadPersonas(entries: string[], cwd: string, rules: MaskRules): Promise<Persona[]> {
  const personas = entries.map((entry) => {
    if (isPersonaFile(entry)) return readPersona(resolve(cwd, expandHome(entry)));
    const known = personaFiles();
    const path = known.get(entry.toLowerCase());
    if (path) return readPersona(path);
    throw new UserError(`personas: there is no persona "${entry}". ${suggest(entry, [...known.keys()])}`);
  });
  for (const persona of personas) persona.text = await maskText(persona.text, rules);
  return [...new Map(personas.map((persona) => [persona.name, persona])).values()];
}
