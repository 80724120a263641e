/** The vendor CLIs, in the order in which they are picked when no reviewers are configured. */
export const VENDOR_NAMES = ['codex', 'claude', 'gemini', 'copilot', 'opencode'] as const;
export type VendorName = (typeof VENDOR_NAMES)[number];

export const BACKEND_NAMES: readonly string[] = [...VENDOR_NAMES, 'ollama'];
