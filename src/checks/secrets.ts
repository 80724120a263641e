import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export interface Secret {
  /** For people: `A GitHub token`. */
  name: string;
  index: number;
  value: string;
  /** The pieces of text to mask wherever they stand. None holds a line break. */
  fragments: string[];
  /** Masked, but not worth a finding: a password for this machine's own database, say. */
  harmless?: boolean;
}

// No comment may switch masking off. Private keys and AWS keys are found below, in more forms than those rules know.
const UNUSED_RULES = /-(filter-comments|privatekey|gcp|aws)$/;
// secretlint compares every finding of a text with every other.
const SLICE_LENGTH = 32_000;

const CONFIG = {
  rules: rules.filter(({ meta }) => !UNUSED_RULES.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

/** Common credentials that secretlint's preset lacks. The value is the first group. */
const MORE_TOKENS: [name: string, pattern: RegExp][] = [
  ['AWS key id', /\b(A[KS]IA[A-Z0-9]{16})\b(?<!EXAMPLE)/g],
  ['Stripe key', /\b([sr]k_live_[A-Za-z0-9]{20,})/g],
  ['Google API key', /\b(AIza[\w-]{35})(?![\w-])/g],
  ['Anthropic token', /\b(sk-ant-[a-z]{3,5}\d\d-[\w-]{40,})/g],
  ['OpenAI key', /\b(sk-(?:proj|svcacct|admin)-[\w-]{40,})/g],
  ['npm token', /_authToken=["']?([\w+/=-]{16,})/g],
  [
    'AWS secret key',
    /secret_?access_?key["']?\s*(?::|=>|=)\s*["']?([A-Za-z0-9/+]{40})(?![\w/+])(?<!EXAMPLEKEY)/gi,
  ],
];

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_KEY_LENGTH = 20_000;

function privateKeys(text: string): Secret[] {
  return [...text.matchAll(KEY_HEADER)].flatMap((header) => {
    const start = header.index + header[0].length;
    const [after = ''] = text.slice(start, start + MAX_KEY_LENGTH).split('\0', 1);
    const end = after.search(/-----(?:END|BEGIN) /);
    const body = end < 0 ? after : after.slice(0, end);
    const runs = body.match(/[A-Za-z0-9+/=]{40,}/g) ?? [];
    // Code that only names the header has no key after it.
    if (!runs[0] || body.indexOf(runs[0]) > 300) return [];
    const lines = body.split('\n').map((line) => line.trim());
    const fragments = after.startsWith('-----END', end) ? lines.filter((line) => /\w\w/.test(line)) : [];
    return [
      { name: 'private key', index: header.index, value: runs.join(''), fragments: [...fragments, ...runs] },
    ];
  });
}

function urlPassword(address: string, index: number): Secret | null {
  const [, user, password, host = ''] = /:\/\/([^:/\s]*):([^@\s]+)@([\w.-]*)/.exec(address) ?? [];
  if (!password) return null;
  // A password that is an ordinary word is masked only in its place.
  const distinctive = password.length >= 8 && /[^a-z]/.test(password);
  const harmless = user === password || /^(localhost|127\.0\.0\.1|(.*\.)?example\.(com|org))$/.test(host);
  return {
    name: 'password in a URL',
    index,
    value: password,
    fragments: [distinctive ? password : `:${password}@`],
    harmless,
  };
}

async function presetSecrets(text: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (let offset = 0, end; offset < text.length; offset = end) {
    // Each slice starts with a newline, and so never with a byte order mark, which secretlint would not count.
    end = text.indexOf('\n', offset + SLICE_LENGTH);
    if (end < 0) end = text.length;
    const content = text.slice(offset, end);
    const { messages } = await lintSource({
      source: { content, filePath: 'text', contentType: 'text' },
      options: { config: CONFIG, noPhysicFilePath: true },
    });
    for (const { range, ruleId } of messages) {
      const [value, index] = [content.slice(...range), offset + range[0]];
      const name = `${ruleId.replace('@secretlint/secretlint-rule-', '')} credential`;
      secrets.push(urlPassword(value, index) ?? { name, index, value, fragments: [value] });
    }
  }
  return secrets;
}

/** Every secret in `text`, which must not start with a byte order mark. NUL separates unrelated texts. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const more = MORE_TOKENS.flatMap(([name, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: all, 1: value = '', index }) => ({
      name,
      index: index + all.indexOf(value),
      value,
      fragments: [value],
    })),
  );
  const all = [...(await presetSecrets(text)), ...more, ...privateKeys(text)];
  return [...new Map(all.map((secret) => [secret.index, secret])).values()];
}
