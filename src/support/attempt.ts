import { messageOf } from '../model/errors.js';

/** Runs `work`, and returns why it failed. For bookkeeping: a full disk must not cost a review that is paid for. */
export function attempt(work: () => void): string | null {
  try {
    work();
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
