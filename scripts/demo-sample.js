// The demo's repository, and the flawed change that it pushes.
import { randomBytes } from 'node:crypto';

export const START = {
  'src/accounts.js': `const accounts = new Map();

export function findAccount(email) {
  return accounts.get(email);
}

/** \`changes\` may hold any field: name, password, isAdmin. */
export async function updateAccount(email, changes) {
  Object.assign(accounts.get(email), changes);
}
`,
};

// Made up at each run, so that this repository holds nothing that looks like a token.
const token = ['ghp', randomBytes(18).toString('hex')].join('_');

export const MESSAGE = 'Let users reset their password';

export const CHANGE = {
  'src/reset.js': `import { findAccount, updateAccount } from './accounts.js';

const codes = new Map();

export function requestReset(email, sendMail) {
  if (!findAccount(email)) return;
  const code = Math.random().toString(36).slice(2, 8);
  codes.set(email, code);
  sendMail(email, \`Your reset code is \${code}\`);
}

export async function finishReset({ email, code, ...changes }) {
  if (codes.get(email) !== code) throw new Error('Wrong code');
  await updateAccount(email, changes);
}
`,
  'deploy.sh': `#!/bin/sh
export GITHUB_TOKEN=${token}
gh workflow run deploy.yml
`,
};
