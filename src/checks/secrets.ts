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

// No comment may switch masking off. The others are found below, in more forms than those rules know.
const UNUSED_RULES = /-(filter-comments|privatekey|gcp|aws|basicauth|database-connection-string)$/;
// secretlint compares every finding of a text with every other.
const SLICE_LENGTH = 32_000;
const SLICE_END = /[\n ",]/g;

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
    const runs = (body.match(/[A-Za-z0-9+/]{40,}=*/g) ?? []).filter(
      (run) => /[a-z]/.test(run) && /[A-Z]/.test(run),
    );
    // Code that only names the header has no key after it.
    if (!runs[0] || body.indexOf(runs[0]) > 300) return [];
    // The last line or two are too short to tell by their shape, and are known by their place.
    const tail = body
      .slice(body.lastIndexOf(runs.at(-1) ?? ''))
      .split('\n')
      .slice(1);
    const closed = after.startsWith('-----END', end) && tail.length <= 4;
    const lines = body.split('\n').filter((line) => /[A-Za-z0-9+/]{40}/.test(line));
    const fragments = [...lines, ...(closed ? tail : [])]
      .map((line) => line.trim())
      .filter((line) => /\w\w/.test(line));
    return [
      { name: 'private key', index: header.index, value: runs.join(''), fragments: [...fragments, ...runs] },
    ];
  });
}

const URL_PASSWORD = /:\/\/([^\s:/?#"'`<>\0]{0,200}):([^\s/?#"'`<>\0]{1,200})@([\w.-]+)/g;
// What stands in for a password in code and in examples.
const PLACEHOLDER = /^\$[A-Z_(]|^\$[a-z_]+$|\{.*\}|^%(\w+%|\(\w+\)s|[sv])$|^\[.*\]$|^(.)\2*$/;
const EXAMPLE = /^(my|your)?[_-]?(password|passwd|pass|pwd|pw|secret|token|changeme|x-oauth-basic)$/i;

function urlPasswords(text: string): Secret[] {
  return [...text.matchAll(URL_PASSWORD)].flatMap(
    ({ 1: user = '', 2: password = '', 3: host = '', index }) => {
      if (PLACEHOLDER.test(password) || EXAMPLE.test(password)) return [];
      // A password that is an ordinary word is masked only in its place.
      const distinctive = password.length >= 8 && /[^a-z]/.test(password);
      return {
        name: 'password in a URL',
        index: index + `://${user}:`.length,
        value: password,
        fragments: [distinctive ? password : `:${password}@`],
        harmless:
          user === password ||
          password.length < 4 ||
          /^(localhost|127\.0\.0\.1|(.*\.)?example\.(com|org))$/.test(host),
      };
    },
  );
}

async function presetSecrets(text: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (let offset = 0, end; offset < text.length; offset = end) {
    // No slice starts with a byte order mark, which secretlint would not count, or inside a token.
    SLICE_END.lastIndex = offset + SLICE_LENGTH;
    end = SLICE_END.exec(text)?.index ?? text.length;
    const content = text.slice(offset, end);
    const { messages } = await lintSource({
      source: { content, filePath: 'text', contentType: 'text' },
      options: { config: CONFIG, noPhysicFilePath: true },
    });
    for (const { range, ruleId } of messages) {
      const [value, index] = [content.slice(...range), offset + range[0]];
      const name = `${ruleId.replace('@secretlint/secretlint-rule-', '')} credential`;
      secrets.push({ name, index, value, fragments: [value] });
    }
  }
  return secrets;
}

/** Every secret in `text`, which must not start with a byte order mark. NUL separates unrelated texts. */
export async function findSecrets(raw: string): Promise<Secret[]> {
  // The last character of an escape would pass for the start of the token that follows it.
  const text = raw.replace(/\\[nrt]|%[023][0-9A-D]/g, (escape) => ' '.repeat(escape.length));
  const more = MORE_TOKENS.flatMap(([name, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: all, 1: value = '', index }) => ({
      name,
      index: index + all.indexOf(value),
      value,
      fragments: [value],
    })),
  );
  const all = [...urlPasswords(raw), ...(await presetSecrets(text)), ...more, ...privateKeys(raw)];
  return [...new Map(all.map((secret) => [secret.index, secret])).values()];
}
