import { execa } from 'execa';
import { isActive } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { plural, printable } from '../support/text.js';

const TITLE = 'adversarial-review';

/** Tells the desktop, if there is one, of a review that is not clean. No reviewer's words go into it. */
export async function notify({ outcome, findings, target }: Report): Promise<void> {
  if (outcome === 'clean') return;
  const active = findings.filter(isActive);
  const what = active[0]
    ? `${plural(active.length, 'finding')}, the worst ${active[0].severity}`
    : 'The review is incomplete';
  const text = `${what}, for ${printable(target.label).replace(/[<>&\\]/g, '')}. Run: adversarial-review show`;
  const { DISPLAY, WAYLAND_DISPLAY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const options = { reject: false, stdio: 'ignore', timeout: 5000 } as const;
  if (process.platform === 'darwin') {
    const script = [
      'on run argv',
      'display notification (item 2 of argv) with title (item 1 of argv)',
      'end run',
    ];
    await execa('osascript', [...script.flatMap((line) => ['-e', line]), TITLE, text], options);
  } else if (DISPLAY || WAYLAND_DISPLAY || DBUS_SESSION_BUS_ADDRESS) {
    await execa('notify-send', ['--', TITLE, text], options);
  }
}
