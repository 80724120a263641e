/** Server-sent events. An event with a `type` is named after it. */
export function eventStream(events) {
  const data = (event) => (typeof event === 'string' ? event : JSON.stringify(event));
  return events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${data(event)}\n\n`)
    .join('');
}

/** What every protocol reports for one request. `input` does not include `cached`. */
export const TOKENS = { input: 700, cached: 200, output: 50 };
