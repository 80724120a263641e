// The reviewer behind standIns(): records its call, then follows its script.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [directory, name] = process.argv.slice(2);
const role = process.env.ADVERSARIAL_REVIEW_ROLE;
const prompt = await text(process.stdin);
const cwd = process.cwd();

const files = {};
for (const entry of readdirSync(cwd, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isSymbolicLink()) files[relative(cwd, path)] = '(live symlink)';
  else if (entry.isFile()) files[relative(cwd, path)] = readFileSync(path, 'utf8');
}

const calls = join(directory, 'calls');
const earlier = readdirSync(calls).filter((file) => file.endsWith(`.${name}.${role}.json`)).length;
const record = join(calls, `${process.hrtime.bigint().toString().padStart(20, '0')}.${name}.${role}`);
writeFileSync(record, JSON.stringify({ name, role, prompt, cwd, env: process.env, pid: process.pid, files }));
renameSync(record, `${record}.json`);

const labels = [...new Set(prompt.match(/^F\d+\b/gm))];
const unscripted = {
  review: { findings: [] },
  critique: {
    verdicts: labels.map((finding) => ({ finding, verdict: 'AGREE', reason: 'Yes.' })),
    findings: [],
  },
  defend: { responses: [] },
  fix: { edits: [], changelog: '' },
}[role];

const steps = [JSON.parse(readFileSync(join(directory, `${name}.json`), 'utf8'))[role] ?? unscripted].flat();
const given = steps[Math.min(earlier, steps.length - 1)];
const isStep = ['answer', 'sleepMs', 'exit'].some((key) => Object.hasOwn(Object(given), key));
const step = isStep ? given : { answer: given };
const answer = (step.when && !prompt.includes(step.when) ? step.otherwise : step.answer) ?? unscripted;

await sleep(step.sleepMs ?? 0);
process.stderr.write(step.stderr ?? '');
if (!step.exit) process.stdout.write(typeof answer === 'string' ? answer : JSON.stringify(answer));
process.exitCode = step.exit ?? 0;
