import type { Tracked } from '../model/tracked.js';
import { readDismissals, updateDismissals } from '../store/dismissals.js';
import { readMemory, remember, type Memory } from '../store/memory.js';
import { temporaryDirectory } from '../support/files.js';

/** Ties findings to the private copy, whatever the target, so that none is lost when its file is edited. No ref has this name. */
export const COPY_BRANCH = ':fix';

const follows = ({ branches }: Tracked) => branches.includes(COPY_BRANCH);

/** A throwaway ledger for the reviews of the private copy. The real one learns of them only if the patch is applied. */
export class PrivateState {
  private constructor(
    readonly directory: string,
    private readonly realDirectory: string,
    private readonly start: Memory,
  ) {}

  /** Starts from the real ledger and from `first`, which is what the review of the real code learned. */
  static async open(stateDir: string, first: Memory, useCache: boolean): Promise<PrivateState> {
    const directory = temporaryDirectory();
    const findings = first.findings.map((each) => ({ ...each, branches: [...each.branches, COPY_BRANCH] }));
    if (useCache) await remember(directory, readMemory(stateDir), []);
    await remember(directory, { ...first, findings }, []);
    const state = new PrivateState(directory, stateDir, readMemory(directory));
    // The first report has already said so if they cannot be read.
    await updateDismissals(state.directory, () => readDismissals(stateDir)).catch(() => {});
    return state;
  }

  /** Adds what was read and found in the private copy to the real ledger. */
  async publish(): Promise<void> {
    const now = readMemory(this.directory);
    const read = Object.entries(now.read).map(([seat, marks]): [string, string[]] => {
      const known = new Set(this.start.read[seat]);
      return [seat, marks.filter((mark) => !known.has(mark))];
    });
    const findings = now.findings
      .filter(follows)
      .map((each) => ({ ...each, branches: each.branches.filter((name) => name !== COPY_BRANCH) }));
    await remember(
      this.realDirectory,
      { read: Object.fromEntries(read), findings },
      this.start.findings.filter(follows),
    );
  }
}
