import { createInterface } from 'node:readline';
import type { ChangedFile } from '../model/change.js';
import type { Job } from '../review/job.js';

/** What the worker reads on stdin, so that the private terms and the secrets never reach the disk. */
export interface Order {
  job: Job;
  id: string;
  /** Whether the hook's output is likely to be hidden, as it is behind an editor's push button. */
  hidden: boolean;
}

// JSON leaves these two separators as they are, and newer versions of readline end a line at them.
const lineOf = (value: unknown) =>
  `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;

/** Lines of JSON, one for each file, so that neither process holds a huge change as one more string. */
export function* orderLines(order: Order): Generator<string> {
  const { subjects } = order.job;
  const bare = subjects.map((subject) => ({ ...subject, change: { ...subject.change, files: [] } }));
  yield lineOf({ ...order, job: { ...order.job, subjects: bare } });
  for (const [index, { change }] of subjects.entries()) {
    for (const file of change.files) yield lineOf([index, file]);
  }
  yield lineOf('end');
}

export async function readOrder(input: NodeJS.ReadableStream): Promise<Order> {
  let order: Order | undefined;
  for await (const line of createInterface({ input })) {
    const value = JSON.parse(line) as Order | [number, ChangedFile] | 'end';
    if (Array.isArray(value)) order?.job.subjects[value[0]]?.change.files.push(value[1]);
    else if (value !== 'end') order = value;
    else if (order) return order;
  }
  // A part of a change must never be reviewed as if it were all of it.
  throw new Error('The hook ended before it had handed over the change');
}
