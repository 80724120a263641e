import type { Driver } from './backend.js';
import { type Advice, explain, Failed, kindOf } from './failure.js';
import { describeExit, lastWords } from './output.js';
import { runProcess } from './process.js';

/** The user's own command line: the prompt on stdin, the answer on stdout. */
export function commandDriver(name: string, command: string): Driver {
  const advice: Advice = {
    missing: `Install it, or give its absolute path in commands.${name}: it runs in a private directory.`,
    incompatible: `Check the options in commands.${name}.`,
  };
  return {
    async ask({ role, prompt, directory, signal }) {
      const invocation = { args: ['-c', command], input: prompt, env: { ADVERSARIAL_REVIEW_ROLE: role } };
      const output = await runProcess('/bin/sh', invocation, { cwd: directory, signal });
      if (output.exitCode === 0) return { text: output.stdout, model: null, usage: null };
      // Some CLIs print their errors on stdout.
      const stderr = output.stderr.trim() || output.stdout;
      const kind = output.exitCode === 126 || output.exitCode === 127 ? 'missing' : kindOf(lastWords(stderr));
      throw new Failed(explain(kind, describeExit({ ...output, stderr }), advice));
    },
    async status(signal) {
      // Running it could call a model, so only its program is looked for, where that is a plain first word.
      const program = /^\s*(["']?)([\w./+@-]+)\1(\s|$)/.exec(command)?.[2];
      const lookUp = { args: ['-c', 'command -v "$0"', program ?? 'sh'] };
      const { exitCode } = await runProcess('/bin/sh', lookUp, { cwd: '/', signal });
      const problem = exitCode === 0 ? null : explain('missing', program ?? command, advice).reason;
      return { version: null, login: null, problem };
    },
  };
}
