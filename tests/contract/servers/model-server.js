import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { anthropic, bedrock } from './anthropic.js';
import { chat } from './chat.js';
import { gemini } from './gemini.js';
import { ollama } from './ollama.js';
import { responses } from './responses.js';

const PROTOCOLS = [
  [/\/v1\/messages$|:streamRawPredict$/, anthropic],
  [/\/invoke-with-response-stream$/, bedrock],
  [/\/responses$/, responses],
  [/:streamGenerateContent$/, gemini],
  [/\/chat\/completions$/, chat],
  [/\/api\/chat$/, ollama],
];

/**
 * A loopback model server that speaks every vendor's protocol, and closes when the test ends.
 * One step answers one model request, and the last step repeats. A step is one of:
 *   { text } or { json }            an answer; with `cutOff: true`, one that hit the output limit
 *   { tools: [{ name, input }] }    tool calls; a string as input is a Codex custom tool call
 *   { status, body, headers }       an HTTP error
 *   { hang: true }                  no answer
 *   (request) => step
 * `routes` maps any other path to the JSON that it returns. `calls` holds the model requests and `requests`
 * all of them, each as `{ method, url, headers, raw, body }`.
 */
export async function modelServer(steps = [{ json: { findings: [] } }], { routes = {} } = {}) {
  const [requests, calls] = [[], []];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const { method, url, headers } = incoming;
    const raw = (headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString();
    const request = { method, url, headers, raw, body: raw.startsWith('{') ? JSON.parse(raw) : {} };
    requests.push(request);
    const send = (status, value, more) =>
      response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(value));

    const [path] = url.split('?');
    const protocol = method === 'POST' && PROTOCOLS.find(([pattern]) => pattern.test(path))?.[1];
    if (!protocol) return routes[path] ? send(200, routes[path]) : send(404, { error: 'not found' });
    const scripted = steps[Math.min(calls.push(request), steps.length) - 1];
    const step = typeof scripted === 'function' ? await scripted(request) : scripted;
    if (step.hang) return;
    if (step.status) return send(step.status, step.body ?? { error: { message: 'Refused.' } }, step.headers);
    const filled = { tools: [], text: JSON.stringify(step.json), ...step };
    const reply = protocol(filled, request.body, calls.length);
    response.writeHead(200, { 'content-type': contentType(reply) }).end(reply);
  });
  // Codex tries a WebSocket first, and 426 makes it fall back at once.
  server.on('upgrade', (_request, socket) => {
    socket.on('error', () => {}).end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, calls, close };
}

function contentType(reply) {
  if (Buffer.isBuffer(reply)) return 'application/vnd.amazon.eventstream';
  return reply.startsWith('{') ? 'application/json' : 'text/event-stream';
}
