import { expect, test } from 'vitest';
import { renderGithub } from '../../src/report/github.ts';
import { clean, filledWith, finding, notReviewed, report } from './samples.js';

test('annotates each finding that counts, after an overview', () => {
  expect(
    renderGithub(report())
      .split('\n')
      .map((line) => line.split('::')[1]),
  ).toEqual([
    'notice title=adversarial-review',
    'error file=src/auth/token.ts,line=42,title=adversarial-review%3A high',
    'warning file=src/auth/token.ts,line=43,title=adversarial-review%3A medium',
  ]);
});

test('a finding about the PR text has no place', () => {
  expect(renderGithub(report({ findings: [finding({ file: null, line: null })] }))).toContain(
    '\n::error title=',
  );
});

test('an unreviewed change is a warning with its reasons', () => {
  expect(renderGithub(notReviewed)).toMatch(/^::warning .*not reviewed.*codex: logged out/);
  expect(renderGithub(clean())).toMatch(/^::notice .*::clean/);
});

test('outside text cannot add a command or a property', () => {
  const output = renderGithub(filledWith('x,line=9::\r::add-mask::a\n::error::b%0A##[error]c').report);
  const lines = output.split(/[\r\n]/);
  expect(lines).toHaveLength(4);
  for (const line of lines.slice(1)) expect(line).toMatch(/^::error file=[^:,]+,line=1,title=[^:,]+::/);
  expect(output).toContain('b%250A');
  expect(output).not.toContain('##[');
});
