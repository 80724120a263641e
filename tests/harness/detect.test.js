import { expect, test } from 'vitest';
import { runningHarnesses } from '../../src/harness/detect.ts';

test.for([
  [{}, []],
  [{ CLAUDECODE: '1' }, ['claude']],
  [{ AI_AGENT: 'claude-code_2-1-358_agent' }, ['claude']],
  [{ CODEX_THREAD_ID: 'abc' }, ['codex']],
  [{ GEMINI_CLI: '1' }, ['gemini']],
  [{ COPILOT_CLI: '1', CLAUDE_PROJECT_DIR: '/app' }, ['copilot']],
  [{ OPENCODE: '1', AGENT: '1' }, ['opencode']],
  [{ AGENT: 'goose' }, ['goose']],
  [{ CLAUDECODE: '1', GEMINI_CLI: '1' }, ['claude', 'gemini']],
  [{ CLAUDECODE: '', GEMINI_CLI: '0' }, []],
  [{ CODEX_HOME: '/codex', CODEX_API_KEY: 'key', COPILOT_MODEL: 'gpt-5', GEMINI_API_KEY: 'key' }, []],
  [{ ADVERSARIAL_REVIEW_HARNESS: 'codex' }, ['codex']],
  [{ ADVERSARIAL_REVIEW_HARNESS: 'claude', CLAUDECODE: '1' }, ['claude']],
  [{ ADVERSARIAL_REVIEW_HARNESS: 'none', CLAUDECODE: '1' }, []],
])('%j means %j', ([env, expected]) => {
  expect(runningHarnesses(env)).toEqual(expected);
});
