import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file shipped with the package. This module and every bundle chunk sit one level below its root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export function packageText(relative: string): string {
  return readFileSync(packagePath(relative), 'utf8');
}

/** A file under `templates/` with each `{{name}}` filled in. Values are never searched for further names. */
export function template(name: string, values: Record<string, string> = {}): string {
  return packageText(`templates/${name}`).replace(/\{\{(\w+)\}\}/g, (all, key: string) => values[key] ?? all);
}

export const CLI_PATH = packagePath('dist/cli.js');
