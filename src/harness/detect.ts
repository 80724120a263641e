/** What each coding agent sets for the commands that it runs. A user's own settings are never markers. */
const MARKERS: Record<string, string[]> = {
  claude: ['CLAUDECODE'],
  codex: [
    'CODEX_THREAD_ID',
    'CODEX_SESSION_ID',
    'CODEX_SANDBOX',
    'CODEX_SANDBOX_NETWORK_DISABLED',
    'CODEX_CI',
  ],
  gemini: ['GEMINI_CLI', 'GEMINI_SESSION_ID'],
  copilot: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
  opencode: ['OPENCODE', 'OPENCODE_PID'],
  cursor: ['CURSOR_AGENT'],
  amp: ['AMP_CURRENT_THREAD_ID'],
  goose: ['GOOSE_TERMINAL'],
  qwen: ['QWEN_CODE'],
  antigravity: ['ANTIGRAVITY_AGENT'],
};

/**
 * The coding agents that this process runs under. There can be several, as one agent can start another.
 * `ADVERSARIAL_REVIEW_HARNESS` names one more, for tool hooks, which get no markers; `none` denies them all.
 */
export function runningHarnesses(env: NodeJS.ProcessEnv = process.env): string[] {
  const named = env.ADVERSARIAL_REVIEW_HARNESS?.trim().toLowerCase();
  if (named === 'none') return [];
  // Two rival conventions, with values such as `claude-code_2-1-358_agent`, `github-copilot` and `goose`.
  const declared = `${env.AI_AGENT ?? ''} ${env.AGENT ?? ''}`.toLowerCase().split(/[^a-z]+/);
  const marked = Object.entries(MARKERS)
    .filter(([name, markers]) => declared.includes(name) || markers.some((marker) => isOn(env[marker])))
    .map(([name]) => name);
  return [...new Set(named ? [named, ...marked] : marked)];
}

/** Codex's sandbox cuts off every connection, loopback included, and says so. */
export function networkIsDisabled(env: NodeJS.ProcessEnv = process.env): boolean {
  return isOn(env.CODEX_SANDBOX_NETWORK_DISABLED);
}

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0' && value !== 'false';
}
