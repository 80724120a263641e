import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-files.ts';
import { machine } from './machine.js';

// These lines are what the contract tests prove to be read-only. Run `npm run test:contract` after changing one.

async function started(name, capture, { files = {}, env } = {}) {
  const here = machine(env);
  here.replay(name, capture);
  for (const [path, text] of Object.entries(files)) here.write(`home/${path}`, text);
  expect(await here.ask(name, { models: { [name]: 'MODEL' } })).toMatchObject({ ok: true });
  expect(readdirSync(here.tmp)).toEqual([]);
  const tidy = (text) =>
    text
      .replaceAll(here.root, '')
      .replaceAll(packagePath(''), '')
      .replace(/\/tmp\/adversarial-review-\w+/g, 'SCRATCH');
  const line = tidy(here.read('args')).trim().replaceAll('\n', ' ');
  return { line, env: tidy(here.read('env')).split('\n'), here };
}

const words = (text) => text.trim().replace(/\s+/g, ' ');

test('claude', async () => {
  const { line, env } = await started('claude', 'success-schema', { env: { CLAUDE_CODE_SIMPLE: '1' } });
  expect(line).toBe(
    words(`-p --output-format stream-json --verbose --restricted --settings SCRATCH/settings.json --safe-mode
      --strict-mcp-config --tools Read,Grep,Glob --permission-mode dontAsk --disable-slash-commands
      --no-session-persistence --system-prompt-file SCRATCH/system.md --model=MODEL`),
  );
  expect(env).toEqual(
    expect.arrayContaining(['CLAUDE_CODE_DISABLE_ATTACHMENTS=1', 'CLAUDE_CODE_MAX_RETRIES=3']),
  );
  expect(env).not.toContain('CLAUDE_CODE_SIMPLE=1');
});

test('codex', async () => {
  const { line } = await started('codex', 'success-schema', {
    files: { '.agents/skills/mine/SKILL.md': '' },
  });
  expect(line).toBe(
    words(`exec --json --ephemeral --skip-git-repo-check --ignore-user-config --ignore-rules
      -c approval_policy="never" -c web_search="disabled" -c project_doc_max_bytes=0
      -c include_permissions_instructions=false -c agents.enabled=false -c allow_login_shell=false
      -c shell_environment_policy.inherit="core" -c features.hooks=false -c features.plugins=false
      -c features.apps=false -c features.memories=false -c features.goals=false -c features.view_image=false
      -c features.image_generation=false -c features.sleep_tool=false -c features.shell_snapshot=false
      -c features.unbounded_connection_retries=false -c model_reasoning_effort="high"
      -c skills.include_instructions=false -c skills.bundled.enabled=false
      -c skills.config=[{"path"="/home/.agents/skills/mine/SKILL.md","enabled"=false}]
      -c default_permissions="review"
      -c permissions.review.filesystem={":minimal"="read",":workspace_roots"="read","/bin/codex"="read"}
      -c model_instructions_file="SCRATCH/system.md" --output-schema SCRATCH/schema.json --model=MODEL -`),
  );
});

test("codex gets the user's provider, with its secrets kept off the command line", async () => {
  const settings = `model_provider = "lab"
    notify = ["beep"]
    [model_providers.lab]
    base_url = "https://lab.example/v1"
    experimental_bearer_token = "hidden-token"
    http_headers = { X-Key = "hidden-header" }`;
  const { line, env } = await started('codex', 'success-schema', {
    files: { '.codex/config.toml': settings },
  });
  expect(line).toContain(
    '-c model_provider="lab" -c model_providers={"lab"={"base_url"="https://lab.example/v1",',
  );
  expect(line).not.toMatch(/hidden|beep/);
  expect(env).toContain('REVIEW_PROVIDER_TOKEN=hidden-token');
});

test('gemini', async () => {
  const { line, env, here } = await started('gemini', 'success');
  expect(line).toBe(
    words(`-p Answer now. -o json --model=MODEL --approval-mode default
      --policy templates/reviewers/gemini-policy.toml -e none --allowed-mcp-server-names none`),
  );
  expect(env).toEqual(
    expect.arrayContaining(['GEMINI_CLI_HOME=SCRATCH/home', 'GEMINI_CLI_TRUST_WORKSPACE=true']),
  );
  expect(JSON.parse(here.read('room/.gemini/settings.json'))).toMatchObject({
    tools: { core: ['read_file', 'grep_search', 'glob', 'list_directory'] },
    hooksConfig: { enabled: false },
  });
});

test('copilot', async () => {
  const options = { env: { COPILOT_ALLOW_ALL: 'true' }, files: { '.agents/skills/mine/SKILL.md': '' } };
  const { line, env, here } = await started('copilot', 'success-tool-call', options);
  expect(line).toBe(
    words(`--output-format json --stream off --available-tools=view,grep,glob --deny-tool=shell --deny-tool=write
      --deny-tool=url --disallow-temp-dir --disable-builtin-mcps --no-custom-instructions --no-ask-user
      --no-auto-update --no-remote-export --trust-folder --deny-tool=read(/home/.agents/skills)
      --deny-tool=read(/home/.agents/skills/**)
      --usage-output-file SCRATCH/usage.json --model=MODEL`),
  );
  expect(env).not.toContain('COPILOT_ALLOW_ALL=true');
  expect(here.read('room/.github/copilot/settings.json')).toBe('{"disableAllHooks":true}');
});

test('opencode', async () => {
  const { line, env } = await started('opencode', 'success');
  expect(line).toBe(
    'run --pure --format json --title review --agent reviewer --print-logs --log-level ERROR --dir /room --model=MODEL',
  );
  expect(env).toContain(
    'OPENCODE_PERMISSION={"*":"deny","read":"allow","grep":"allow","glob":"allow",' +
      '"external_directory":{"*":"deny","/home/.local/share/opencode/tool-output/*":"deny"}}',
  );
});
