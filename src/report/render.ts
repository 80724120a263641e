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
  if (format === 'text') return (await import('./text.js')).renderText(report, textOptions);
  return (await import('./json.js')).renderJson(report);
}
