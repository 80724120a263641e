import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/file.js';

const YAML =
  'adversarial_review:\n  mode: on-push\n  reviewers: [codex, copilot]\n  budget_tokens: 300000\n  review_on_commit: true\n';
const CLEAN = `# Review\n\n\`\`\`yaml\n${YAML}\`\`\`\n`;
const LAYER = {
  mode: 'on-push',
  reviewers: ['codex', 'copilot'],
  budget_tokens: 300_000,
  review_on_commit: true,
};

test.each([
  ['as it is', CLEAN],
  ['with a byte order mark', `\ufeff${YAML}`],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR alone', CLEAN.replaceAll('\n', '\r')],
  ['indented with no-break spaces', CLEAN.replaceAll('  ', '\u00a0\u00a0')],
  ['in a yml fence', CLEAN.replace('yaml', 'yml')],
  ['in a YAML fence', CLEAN.replace('yaml', ' YAML ')],
  ['in a fence of tildes, with no language', CLEAN.replace('yaml', '').replaceAll('```', '~~~')],
  ['in an indented fence', CLEAN.replace(/^/gm, '  ')],
  ['with the fence left open', CLEAN.slice(0, -4)],
  ['with no fence', YAML],
  ['with no root key', YAML.replace(/.*\n/, '')],
  [
    'in other letter case',
    CLEAN.replace('on-push', 'On-Push')
      .replace('codex', 'CODEX')
      .replace('true', 'Yes')
      .replace('mode', 'Mode'),
  ],
  ['with a list as one line', CLEAN.replace('[codex, copilot]', 'codex, copilot')],
  ['with grouped digits', CLEAN.replace('300000', '300,000')],
  ['with an empty value', CLEAN.replace('  mode', '  depth:\n  mode')],
  ['with an example under the guidelines', `${CLEAN}## Guidelines\n\`\`\`yaml\nother: 1\n\`\`\`\n`],
])('a file reads the same %s', (_, text) => {
  expect(parseConfig('f.md', text).layer).toEqual(LAYER);
});

test.each([
  ['depht: quick', /f\.md: depht: no such key\. Did you mean "depth"/],
  ['mode: onpush', /f\.md: mode: "onpush" is not allowed\. Did you mean "on-push"/],
  ['timeout_minutes: 8m', /timeout_minutes: expected a number/],
  ['timeout_minutes: 1,5', /timeout_minutes: expected a number/],
  ['review_on_commit: maybe', /review_on_commit: expected true or false/],
  ['endpoints: {lab: {url: nowhere, model: m}}', /endpoints\.lab\.url: expected an http/],
  ['depth: quick\n  depth: deep', /line 4 is not valid YAML/],
  ['depth: quick\nmode: off', /mode: every key belongs under/],
  ['depth: quick\n```\n```yaml\nadversarial_review: {}', /2 blocks of settings/],
  ['private_terms: [caf\ufffd]', /not UTF-8/],
])('a mistake names the file, the key and the way out: %s', (line, message) => {
  expect(() => parseConfig('f.md', `\`\`\`yaml\nadversarial_review:\n  ${line}\n\`\`\`\n`)).toThrow(message);
});

test('values stay as typed', () => {
  const { layer } = parseConfig(
    'f.md',
    'private_terms: [007, no]\nmodels: {Codex: 5.10}\nignore: a/*.{js,ts}, b\nmode: off',
  );
  expect(layer).toEqual({
    private_terms: ['007', 'no'],
    models: { codex: '5.10' },
    ignore: ['a/*.{js,ts}', 'b'],
    mode: 'off',
  });
});

test('guidelines are the prose under their heading, and never the settings', () => {
  const text = `Intro\n## Guidelines\nNo floats.\n\`\`\`sh\n# a comment\n\`\`\`\n${CLEAN.slice(10)}### More\nUse cents.\n## Other\nNot this.\n`;
  expect(parseConfig('f.md', text)).toEqual({
    layer: LAYER,
    guidelines: 'No floats.\n```sh\n# a comment\n```\n\n### More\nUse cents.',
  });
  expect(parseConfig('f.md', '## Guidelines\nOnly prose.\n')).toEqual({
    layer: {},
    guidelines: 'Only prose.',
  });
});

test('the shipped example is valid', () => {
  const example = readFileSync(new URL('../../adversarial-review.md.example', import.meta.url), 'utf8');
  expect(parseConfig('example', example).layer.mode).toBe('on-push');
});
