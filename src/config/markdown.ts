import { UserError } from '../model/errors.js';

const FENCE =
  /^(?=[^\n]*\n)[ \t]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^\n]*\n([^]*?)(?:^[ \t]*\1[`~]*[ \t]*\r?$|(?![^]))/dgm;
const ROOT_KEY = /^[ \t{]*["']?adversarial[-_]review["']?[ \t]*:/im;
const GUIDELINES = /^##[ \t]+guidelines[ \t:#]*\r?$/im;

function fencedBlocks(text: string) {
  return [...text.matchAll(FENCE)].map((match) => {
    const [start, end] = match.indices?.[3] ?? [0, 0];
    return { start, end, language: match[2] ?? '', content: match[3] ?? '' };
  });
}

/** Where the YAML lies in a configuration file: its fenced block, or all of a file that has none. */
export function findYaml(text: string): { start: number; end: number } {
  const prose = text.search(GUIDELINES);
  const blocks = fencedBlocks(text);
  const rooted = blocks.filter((block) => ROOT_KEY.test(block.content));
  const candidates = rooted.length
    ? rooted
    : blocks.filter((block) => /^ya?ml$/i.test(block.language) && (prose < 0 || block.start < prose));
  if (candidates.length > 1) {
    throw new UserError(`it has ${candidates.length} blocks of settings. Merge them into one.`);
  }
  if (candidates[0] && (rooted.length || !ROOT_KEY.test(text))) return candidates[0];
  if (prose < 0) return { start: 0, end: text.length };
  return { start: 0, end: ROOT_KEY.test(text.slice(0, prose)) ? prose : 0 };
}

/** The prose under `## Guidelines`, up to the next heading of that level, without the settings. */
export function findGuidelines(text: string): string | null {
  // Code blocks are blanked for the search, as a comment in one looks like a heading.
  const outline = text.replace(FENCE, (block) => block.replace(/[^\n]/g, ' '));
  const heading = GUIDELINES.exec(outline);
  if (!heading) return null;
  const start = heading.index + heading[0].length;
  const length = outline.slice(start).search(/^##?[ \t]/m);
  const section = text.slice(start, length < 0 ? undefined : start + length);
  const prose = section.replace(FENCE, (block) => (ROOT_KEY.test(block) ? '' : block));
  return prose.trim() || null;
}
