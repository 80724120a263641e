const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNITS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE, h: 60 * MINUTE, d: DAY };
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

const SPAN = /(\d+(?:\.\d+)?) ?(ms|s|m|h|d)[a-z]*/gi;
const AFTER = /(?:try again|retry|resets?) (?:in|after) ((?:[\d.]+ ?[a-z]+,? ?)+)/i;
const AT =
  /(?:resets|try again at) (?:([a-z]{3})[a-z]* (\d+)\w*,? (?:\d{4},? )?(?:at )?)?(\d+)(?::(\d+))? ?([ap])m(?: \(([\w/+-]+)\))?/i;

/** When a quota message says that the limit lifts: "resets 6:02pm (UTC)", "try again in 2h 5m" and the like. */
export function resetTime(message: string, now: number): number | null {
  const spans = [...(AFTER.exec(message)?.[1] ?? '').matchAll(SPAN)];
  if (spans.length > 0) {
    return spans.reduce(
      (time, [, count, unit = '']) => time + Number(count) * (UNITS[unit.toLowerCase()] ?? 0),
      now,
    );
  }
  const [, month, day, hour, minute = 0, half, zone] = AT.exec(message) ?? [];
  const offset = zoneOffset(zone, now);
  if (!half || offset === null) return null;
  // A date whose UTC fields read as the clock does in that zone.
  const clock = new Date(now + offset);
  if (month) clock.setUTCMonth(MONTHS.indexOf(month.toLowerCase()), Number(day));
  clock.setUTCHours((Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0), Number(minute), 59, 0);
  const time = clock.getTime() - offset;
  if (time > now) return time;
  // A time that has only just passed is a clock that is a little off, not tomorrow.
  return month || now - time < 10 * MINUTE ? null : time + DAY;
}

function zoneOffset(timeZone: string | undefined, now: number): number | null {
  try {
    const clock = new Date(now).toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');
    return Math.round((Date.parse(`${clock}Z`) - now) / MINUTE) * MINUTE;
  } catch {
    return null;
  }
}
