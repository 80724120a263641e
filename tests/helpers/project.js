import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { sandbox } from './sandbox.js';
import { standIns } from './stand-in.js';

// Made of parts, so that no scanner takes this file for a leak.
export const token = (seed = 'a') => `ghp${'_'}${`${seed}Zk3v9Qx1Lm`.repeat(4).slice(0, 36)}`;

export const BUGGY = `export function check(token) {
  const { exp } = decode(token);
  if (exp && exp < now()) return null;
  return token;
}
`;

export const EXPIRY = {
  severity: 'high',
  file: 'auth.js',
  line: 3,
  claim: 'An expired token is accepted when exp is 0',
  evidence: 'if (exp && exp < now()) return null;',
};

export const finds = (...findings) => ({ review: { findings } });

/** A sandbox on branch `work`, with scripted reviewers and, unless `install` is false, the hook. */
export async function project(scripts = { one: {} }, settings = {}, { install = true, ...options } = {}) {
  const box = await sandbox(options);
  const panel = standIns(box, scripts, settings);
  if (install) {
    const { exitCode, all } = await box.cli(['setup', 'install', '--no-gh']);
    expect(exitCode, all).toBe(0);
  }
  await box.git('switch', '-q', '-c', 'work');

  async function report(args, execOptions) {
    const { stdout, stderr, exitCode } = await box.cli(args, execOptions);
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  let seen = 0;
  return Object.assign(box, {
    commands: panel.commands,
    calls: panel.calls,
    rescript: panel.script,
    run: (args = [], execOptions) => report(['run', ...args], execOptions),
    show: (...args) => report(['show', ...args]),
    reconfigure: (more) =>
      box.configure({ reviewers: Object.keys(scripts), commands: panel.commands, ...settings, ...more }),
    /** Pushes, expects that to succeed, and returns what was printed. */
    async pushed(args, execOptions) {
      const { exitCode, stderr } = await box.push(args, execOptions);
      expect(exitCode, stderr).toBe(0);
      return stderr;
    },
    /** The calls since this was last asked. */
    newCalls() {
      const all = panel.calls();
      return all.slice(seen, (seen = all.length));
    },
  });
}

/** The files whose diff a prompt shows. */
export const filesIn = ({ prompt }) =>
  [...prompt.matchAll(/^File: (.*?)(?: \(.*\))?(?:, part .*)?$/gm)].map((match) => match[1]);

export async function until(condition) {
  for (let tries = 0; tries < 600; tries++) {
    const value = await condition();
    if (value) return value;
    await sleep(50);
  }
  throw new Error(`Never came true: ${condition}`);
}
