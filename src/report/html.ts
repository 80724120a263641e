// One self-contained page. Its content security policy allows its own style and script, and nothing else.
import { createHash } from 'node:crypto';
import type { Change } from '../model/change.js';
import type { Report } from '../model/report.js';
import { template } from '../package-files.js';
import { changeSection } from './page/diff.js';
import { findingsSection } from './page/findings.js';
import { markup } from './page/markup.js';
import { coverageSection, fixedSection, resultSection, reviewersSection } from './page/overview.js';

export function renderHtml(report: Report, change: Change | null): string {
  const [style, script] = [template('report/page.css'), template('report/page.js')];
  const sections = [
    resultSection(report),
    findingsSection(report.findings, change),
    fixedSection(report),
    reviewersSection(report),
    coverageSection(report),
    changeSection(change, report.findings),
  ];
  return template('report/page.html', {
    policy: `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${allow(style)}; script-src ${allow(script)}`,
    title: markup`${report.target.label}`.source,
    style: `<style>${style}</style>`,
    script: `<script type="module">${script}</script>`,
    body: markup`${sections}`.source,
  }).trimEnd();
}

function allow(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
