import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

/** How a user would point each CLI at a server of their own, with a key. */
const POINT = {
  claude: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'contract-key',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  codex: (url) => ({
    env: { CODEX_API_KEY: 'contract-key' },
    files: {
      '.codex/config.toml': `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}/backend-api"\nanalytics.enabled = false\n`,
    },
  }),
  gemini: (url) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'contract-key' },
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
  copilot: (url) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'contract-key',
      COPILOT_MODEL: 'gpt-5.4',
    },
  }),
  opencode: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'lab/coder',
        provider: {
          lab: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: 'contract-key' },
            models: { coder: {} },
          },
        },
      }),
    },
  }),
};

export const VENDORS = Object.keys(POINT);

/** Puts a real CLI on a sandbox's PATH. With a `url` it is logged in to that model server; without, logged out. */
export function installVendor(box, name, url) {
  if (!process.env.CONTRACT_ISOLATED) throw new Error('Real CLIs run only under "npm run test:contract".');
  symlinkSync(realpathSync(join(process.env.CONTRACT_VENDOR_BIN, name)), join(box.bin, name));
  if (!url) return;
  const { env, files = {} } = POINT[name](url);
  Object.assign(box.env, env);
  for (const [path, text] of Object.entries(files)) box.write({ [join(box.home, path)]: text });
}
