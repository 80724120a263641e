import { UserError } from '../model/errors.js';

/** `saveArtifacts` and `save_artifacts` are both `ADVERSARIAL_REVIEW_SAVE_ARTIFACTS`. */
export function variableName(name: string): string {
  return `ADVERSARIAL_REVIEW_${name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toUpperCase()}`;
}

export function variable(name: string): string | undefined {
  return process.env[variableName(name)] || undefined;
}

export function parseSwitch(text: string): boolean | undefined {
  if (/^(1|true|yes|on)$/i.test(text)) return true;
  return /^(0|false|no|off)$/i.test(text) ? false : undefined;
}

export function switchVariable(name: string): boolean | undefined {
  const text = variable(name);
  const value = text === undefined ? undefined : parseSwitch(text.trim());
  if (text === undefined || value !== undefined) return value;
  throw new UserError(`${variableName(name)}: expected 1 or 0, got "${text}".`);
}
