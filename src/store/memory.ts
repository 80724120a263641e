import { join } from 'node:path';
import { MAX_KEYS, type Tracked } from '../model/tracked.js';
import { readCachedJson, writeAtomic } from '../support/files.js';
import { digest } from '../support/text.js';
import { unique } from '../support/values.js';

const MAX_SEATS = 24;
const MAX_MARKS = 10_000;
const MAX_FINDINGS = 400;
const MAX_AGE_MS = 60 * 24 * 3600 * 1000;

/**
 * The ledger and the findings that came of it. They share one file, because a ledger that outlived its findings
 * would call flawed code clean. All of it can be made again, so a damaged file reads as empty.
 */
export interface Memory {
  /** By seat: the marks of what it has read, oldest first. */
  read: Record<string, string[]>;
  findings: Tracked[];
}

const pathIn = (stateDir: string) => join(stateDir, 'ledger.json');

export function readMemory(stateDir: string | null): Memory {
  const stored =
    stateDir === null
      ? null
      : readCachedJson<{ version?: number; check?: string; memory?: Memory }>(pathIn(stateDir));
  const intact = stored?.version === 1 && stored.check === digest(JSON.stringify(stored.memory ?? null));
  return (intact && stored.memory) || { read: {}, findings: [] };
}

function merge(stored: Memory, news: Memory, replaced: Tracked[]): Memory {
  const updated = new Set([...news.findings, ...replaced].map(({ key }) => key));
  // A review that ran at the same time may have seen a finding with other patches, or on other branches.
  const joined = news.findings.map((tracked) => {
    const { keys = [], branches = [] } = stored.findings.find(({ key }) => key === tracked.key) ?? {};
    return {
      ...tracked,
      keys: unique([...tracked.keys, ...keys]).slice(0, MAX_KEYS),
      branches: unique([...tracked.branches, ...branches]),
    };
  });
  const findings = [...stored.findings.filter(({ key }) => !updated.has(key)), ...joined];
  const excess = Math.min(findings.length - MAX_FINDINGS, findings.length - news.findings.length);
  const isOld = ({ seenAt }: Tracked, index: number) => index < excess || Date.now() - seenAt > MAX_AGE_MS;
  // Code whose finding is forgotten must be read again.
  const forgotten = new Set(findings.filter(isOld).flatMap(({ keys }) => keys));

  const untouched = Object.keys(stored.read).filter((seat) => !(seat in news.read));
  const read = [...untouched, ...Object.keys(news.read)].slice(-MAX_SEATS).map((seat): [string, string[]] => {
    const fresh = new Set(news.read[seat]);
    const kept = (stored.read[seat] ?? []).filter((mark) => !fresh.has(mark) && !forgotten.has(mark));
    return [seat, [...kept, ...fresh].slice(-Math.max(MAX_MARKS, fresh.size))];
  });
  return { read: Object.fromEntries(read), findings: findings.filter((each, index) => !isOld(each, index)) };
}

/** Adds `news` to what is stored, takes out `replaced`, and prunes the oldest. */
export async function remember(stateDir: string, news: Memory, replaced: Tracked[]): Promise<void> {
  const { withLock } = await import('../support/lock.js');
  await withLock(pathIn(stateDir), () => {
    const memory = JSON.stringify(merge(readMemory(stateDir), news, replaced));
    writeAtomic(pathIn(stateDir), `{"version":1,"check":"${digest(memory)}","memory":${memory}}`);
  });
}
