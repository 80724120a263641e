// Servers drop an idle SSH connection after about six minutes, and git holds one open while hooks run.
const SSH_LIMIT_MS = 240_000;
const SSH_SHARED_LIMIT_MS = 60_000;

export interface SshPush {
  gitStartedAt: number;
  ourStartAt: number;
  /** Whether another hook may still run after ours. */
  followed: boolean;
}

/** The moment by which everything of ours, the question included, must be over. */
export function sshDeadline({ gitStartedAt, ourStartAt, followed }: SshPush): number {
  return Math.min(gitStartedAt + SSH_LIMIT_MS, followed ? ourStartAt + SSH_SHARED_LIMIT_MS : Infinity);
}

export function waitMs(setting: number | null, onTerminal: boolean): number {
  return (setting ?? (onTerminal ? 240 : 100)) * 1000;
}
