// Reads the cases, and turns one into a repository that holds none of its labels.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { createRepository } from '../scripts/scratch-repository.js';

const text = z.string().min(1);
const Labels = z.strictObject({
  message: text,
  defects: z.array(
    z.strictObject({ summary: text, file: text, quotes: z.array(text).min(1), words: z.array(text).min(1) }),
  ),
  whyClean: text.optional(),
});

function linesOf({ file, quotes }, directory) {
  const path = ['after', 'before'].map((side) => join(directory, side, file)).find(existsSync);
  if (!path) throw new Error(`there is no ${file} in after/ or before/`);
  const lines = readFileSync(path, 'utf8').split('\n');
  return quotes.map((quote) => {
    const found = lines.flatMap((line, index) => (line.includes(quote) ? index + 1 : []));
    if (found.length !== 1) throw new Error(`"${quote}" is on ${found.length} lines of ${file}, not on one`);
    return found[0];
  });
}

function readCase(folder, name) {
  const directory = join(folder, name);
  const path = join(directory, 'case.json');
  try {
    const { message, defects } = Labels.parse(JSON.parse(readFileSync(path, 'utf8')));
    return {
      name,
      // What reviewers see instead of the name, which could give the defect away.
      alias: `change-${createHash('sha256').update(name).digest('hex').slice(0, 6)}`,
      directory,
      message,
      defects: defects.map((defect) => ({ ...defect, lines: linesOf(defect, directory) })),
    };
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : error.message;
    throw new Error(`${path}: ${problem}`, { cause: error });
  }
}

export function readCases(folder) {
  const names = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'after')));
  if (!names.length) throw new Error(`${folder} has no case: a folder with case.json, before/ and after/.`);
  return names.sort().map((name) => readCase(folder, name));
}

/** Commits `before/` on main, then `after/` over it on a branch. */
export async function checkOut({ directory, message }, path) {
  const { git, commitAll } = await createRepository(path);
  const before = join(directory, 'before');
  if (existsSync(before)) cpSync(before, path, { recursive: true });
  await commitAll('Start');
  await git('switch', '-q', '-c', 'change');
  cpSync(join(directory, 'after'), path, { recursive: true });
  await commitAll(message);
}
