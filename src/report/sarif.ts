// SARIF 2.1.0, for code scanning services and editors.
import type { Location, Log, Result } from 'sarif';
import { BUILTIN, isActive, type Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { packageText } from '../package-files.js';
import { renderJson } from './json.js';
import { caveats, inline, paragraphs, shortfall, TOOL } from './wording.js';

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note' } as const;

const RULES = [
  { id: 'review', shortDescription: { text: 'A reviewing model found a defect and quoted the code' } },
  { id: BUILTIN, shortDescription: { text: 'The change holds something that must not be published' } },
];

/** GitHub rejects a result without a file, so a finding about prose names this one. */
const NO_FILE = 'message-or-pr-text';

export function renderSarif(report: Report): string {
  const { version } = JSON.parse(packageText('package.json')) as { version: string };
  const level = shortfall(report) ? 'warning' : 'note';
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: TOOL, version, rules: RULES } },
        invocations: [
          {
            executionSuccessful: report.outcome !== 'not-reviewed',
            toolExecutionNotifications: [...new Set(caveats(report).map(inline))].map((text) => ({
              level,
              message: message(text),
            })),
          },
        ],
        // Not every consumer honours `suppressions`, so findings that were set aside are left out.
        results: report.findings.filter(isActive).map(result),
        properties: { outcome: report.outcome, verdict: report.verdict },
      },
    ],
  };
  return renderJson(log);
}

function result(finding: Finding): Result {
  const { id, severity, status, reviewers } = finding;
  const ruleIndex = reviewers.includes(BUILTIN) ? 1 : 0;
  return {
    ruleId: RULES[ruleIndex]!.id,
    ruleIndex,
    level: LEVELS[severity],
    message: message(paragraphs(finding).join('\n')),
    locations: [location(finding)],
    // GitHub matches alerts by the second key alone.
    partialFingerprints: { 'findingId/v1': id, primaryLocationLineHash: `${id}:1` },
    properties: { severity, status, reviewers },
  };
}

function location({ file, line, evidence }: Finding): Location {
  const uri = (file ?? NO_FILE).toWellFormed().split('/').map(encodeURIComponent).join('/');
  const region = { startLine: Math.max(line ?? 1, 1), snippet: { text: evidence } };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

/** Even in a plain SARIF message, `[text](target)` is a link. */
function message(text: string): { text: string } {
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}
