import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { processStatus } from '../support/processes.js';

const MAX_GENERATIONS = 12;
const TICKS_PER_SECOND = 100;

interface Process {
  parent: number;
  argv: string[];
  ageMs: number;
}

async function ps(pid: number, columns: string): Promise<string[]> {
  const { stdout } = await execa('ps', ['-ww', '-o', columns, '-p', String(pid)], {
    reject: false,
    stdin: 'ignore',
    timeout: 2000,
  });
  return (stdout ?? '').trim().split(/\s+/);
}

async function describe(pid: number): Promise<Process> {
  const status = processStatus(pid);
  if (status) {
    const age = parseFloat(readFileSync('/proc/uptime', 'utf8')) - Number(status[19]) / TICKS_PER_SECOND;
    return {
      parent: Number(status[1]),
      argv: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0'),
      ageMs: age * 1000,
    };
  }
  const [parent, elapsed = '', ...argv] = await ps(pid, 'ppid=,etime=,args=');
  const parts = elapsed.split(/[-:]/).reverse();
  const age = [1, 60, 3600, 86_400].reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0);
  return { parent: Number(parent), argv, ageMs: age * 1000 };
}

/** Git accepts any unambiguous start of an option, and short ones run together. The last word on it wins. */
export function isDryRun(argv: string[]): boolean {
  const args = argv.slice(argv.indexOf('push') + 1);
  const options = args.filter((arg, index) => !['-o', '--push-option'].includes(args[index - 1] ?? ''));
  const last = options.findLast((arg) =>
    /^--(no-)?dr(y(-r?u?n?)?)?$|^-[vqdfu46]*n[vqdfu46]*(o.*)?$/.test(arg),
  );
  return last !== undefined && !last.startsWith('--no-');
}

/** The `git push` that started us. Only its command line says whether it is a dry run. */
export async function findGitPush(): Promise<{ startedAt: number; dryRun: boolean } | null> {
  for (let pid = process.ppid, generation = 0; pid > 1 && generation < MAX_GENERATIONS; generation++) {
    const found = await describe(pid).catch(() => null);
    if (!found) break;
    const { parent, argv, ageMs } = found;
    const program = argv.findIndex((word) => /(^|[/\\])git(-push)?(\.exe)?$/.test(word));
    const isGit = program === 0 || (program > 0 && process.platform !== 'linux');
    if (isGit && (argv.includes('push') || argv[0]?.endsWith('git-push')))
      return { startedAt: Date.now() - ageMs, dryRun: isDryRun(argv) };
    pid = parent;
  }
  return null;
}

export async function isForeground(): Promise<boolean> {
  const status = processStatus(process.pid);
  const [group, foreground] = status ? [status[2], status[5]] : await ps(process.pid, 'pgid=,tpgid=');
  return Boolean(group) && group === foreground;
}
