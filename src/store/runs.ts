import { randomBytes } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../model/change.js';
import type { Report } from '../model/report.js';
import { makePrivateDirectory, readCachedJson, readText, writeAtomic } from '../support/files.js';
import { isAlive } from '../support/processes.js';

const KEPT_RUNS = 30;
const HEARTBEAT_MS = 1000;
// Tells a live run from a dead one whose process id was given to another.
const SILENCE_MS = 15_000;

/** What a review that is under way says about itself. */
export interface Claim {
  pid: number;
  /** Equal for two reviews that would do exactly the same. */
  key: string;
  /** The patch hashes that it may be reading. */
  hashes: string[];
  /** For a review that a hook started: what a newer one needs, to tell whether it supersedes this one. */
  pushes: { branch: string | null; tip: string }[];
}

/** One review's directory: its report, its masked change, its progress and its prompts and answers. */
export class Run {
  readonly directory: string;

  constructor(
    readonly stateDir: string,
    readonly id = `${new Date().toISOString().replace(/\D/g, '')}-${randomBytes(2).toString('hex')}`,
  ) {
    this.directory = join(stateDir, 'runs', id);
  }

  #path = (name: string) => join(this.directory, name);

  get artifacts(): string {
    return this.#path('artifacts');
  }

  report(): Report | null {
    const report = readCachedJson<Report>(this.#path('report.json'));
    const whole =
      report?.version === 1 &&
      [report.findings, report.reviewers, report.fixed, report.notes].every(Array.isArray);
    return whole ? report : null;
  }

  change = (): Change | null => readCachedJson<Change>(this.#path('change.json'));
  saveReport = (report: Report): void => writeAtomic(this.#path('report.json'), JSON.stringify(report));
  saveChange = (change: Change): void => writeAtomic(this.#path('change.json'), JSON.stringify(change));

  claim = (claim: Claim): void => writeAtomic(this.#path('running.json'), JSON.stringify(claim));
  finish = (): void => rmSync(this.#path('running.json'), { force: true });

  /** True while it runs, and for good if it was killed or cancelled. */
  isUnfinished = (): boolean => existsSync(this.#path('running.json'));

  /** Its claim, while the process that made it lives. */
  liveClaim(): Claim | null {
    const path = this.#path('running.json');
    const beat = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const claim = Date.now() - beat < SILENCE_MS ? readCachedJson<Claim>(path) : null;
    return claim && Array.isArray(claim.hashes) && Array.isArray(claim.pushes) && isAlive(claim.pid)
      ? claim
      : null;
  }

  /** Keeps the claim alive until the returned function is called. */
  keepAlive(): () => void {
    const timer = setInterval(() => {
      if (this.isUnfinished()) utimesSync(this.#path('running.json'), new Date(), new Date());
    }, HEARTBEAT_MS).unref();
    return () => clearInterval(timer);
  }

  isUnseen = (): boolean => existsSync(this.#path('unseen'));
  markUnseen = (): void => writeFileSync(this.#path('unseen'), '');
  markSeen = (): void => rmSync(this.#path('unseen'), { force: true });

  get eventsPath(): string {
    return this.#path('events.jsonl');
  }

  addEvent = (event: object): void => appendFileSync(this.eventsPath, `${JSON.stringify(event)}\n`);

  /** Every whole line so far. */
  events = (): string[] => (readText(this.eventsPath) ?? '').split('\n').slice(0, -1);

  saveArtifact(name: string, text: string): void {
    writeFileSync(join(makePrivateDirectory(this.artifacts), name), text);
  }
}

/** Newest first. */
export function listRuns(stateDir: string): Run[] {
  const directory = join(stateDir, 'runs');
  const ids = existsSync(directory) ? readdirSync(directory).filter((name) => /^\d+-\w+$/.test(name)) : [];
  return ids
    .sort()
    .reverse()
    .map((id) => new Run(stateDir, id));
}

export function pruneRuns(stateDir: string): void {
  for (const run of listRuns(stateDir).slice(KEPT_RUNS)) {
    if (!run.liveClaim()) rmSync(run.directory, { recursive: true, force: true });
  }
}
