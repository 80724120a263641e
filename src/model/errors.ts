/** A mistake in what the user typed or configured. The message names the cause and the way out. Exit 2. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code, syscall, path } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC') return 'the disk is full';
  // Making directories under a read-only one can fail with any of these.
  const refused = syscall === 'mkdir' || code === 'EROFS';
  return refused && path ? `${path} cannot be written (${code})` : error.message;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What a hook exits with when the user chose to stop and fix. No other code stops a push or a PR. */
export const EXIT_STOP = 75;
