import { chooseReviewers } from '../backends/lineup.js';
import { type Probe, probeReviewers } from '../backends/probe.js';
import { openProject } from '../config/project.js';
import { runningHarnesses } from '../harness/detect.js';
import { printable } from '../support/text.js';

export async function detect({ json = false }: { json?: boolean }): Promise<void> {
  const project = await openProject({ cwd: process.cwd() });
  const harnesses = runningHarnesses();
  const [backends, lineup] = await Promise.all([probeReviewers(project), chooseReviewers(project)]);
  const chosen = lineup.chosen.map(({ name }) => name);
  const fallback = lineup.fallback.map(({ name }) => name);
  const notes = [...project.notes, ...lineup.notes];
  if (json) {
    process.stdout.write(`${JSON.stringify({ harnesses, backends, chosen, fallback, notes }, null, 2)}\n`);
    return;
  }

  const width = Math.max(...backends.map(({ name }) => name.length)) + 2;
  const lines = [
    ...backends.flatMap((probe) => describe(probe, width)),
    '',
    harnesses.length > 0
      ? `Running under ${harnesses.join(' and ')}, with "self: ${project.config.self}".`
      : 'No harness recognised, so no reviewer is excluded as self.',
    ...(chosen.length > 0 ? [`A review would ask: ${chosen.join(', ')}.`] : []),
    ...(fallback.length > 0 ? [`If no other reviewer answers: ${fallback.join(', ')}.`] : []),
    ...notes,
  ];
  process.stdout.write(`${printable(lines.join('\n'))}\n`);
}

function describe(probe: Probe, width: number): string[] {
  const { name, path, url, version, model, login, problem, available, self } = probe;
  const facts = [self && 'self', version, model && `model ${model}`, path ?? url].filter(Boolean);
  const heading = `${name.padEnd(width)}${available ? 'available  ' : 'unavailable'}  ${facts.join(' · ')}`;
  const details = [login && `login: ${login}`, problem].filter(Boolean);
  return [heading.trimEnd(), ...details.map((detail) => `${' '.repeat(width)}${detail}`)];
}
