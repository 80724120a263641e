/** A mistake in what the user typed or configured. The message names the cause and the way out. Exit 2. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What a hook exits with when the user chose to stop and fix. No other code stops a push or a PR. */
export const EXIT_STOP = 75;
