/** One line of `setup verify`. `text` of a problem names the command that mends it. */
export interface Check {
  result: 'ok' | 'note' | 'problem';
  text: string;
}

export const ok = (text: string): Check => ({ result: 'ok', text });
export const note = (text: string): Check => ({ result: 'note', text });
export const problem = (text: string): Check => ({ result: 'problem', text });

export const REINSTALL = 'Run: adversarial-review setup install';
