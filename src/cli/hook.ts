import { UserError } from '../model/errors.js';

export function hook([event]: string[]): Promise<void> {
  throw new UserError(`Unknown hook event "${event}".`);
}
