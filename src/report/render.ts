import type { Change } from '../model/change.js';
import type { Format, Report } from '../model/report.js';
import type { TextOptions } from './text.js';

/** A report in any format, without a final newline. Only the HTML page uses `change`. */
export async function renderReport(
  format: Format,
  report: Report,
  change: Change | null,
  textOptions: TextOptions,
): Promise<string> {
  switch (format) {
    case 'text':
      return (await import('./text.js')).renderText(report, textOptions);
    case 'json':
      return (await import('./json.js')).renderJson(report);
    case 'markdown':
      return (await import('./markdown.js')).renderMarkdown(report);
    case 'html':
      return (await import('./html.js')).renderHtml(report, change);
    case 'sarif':
      return (await import('./sarif.js')).renderSarif(report);
    case 'github':
      return (await import('./github.js')).renderGithub(report);
  }
}
