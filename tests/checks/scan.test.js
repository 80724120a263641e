import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkFindings, introduced } from '../../src/checks/findings.js';
import { maskText, scan } from '../../src/checks/scan.js';
import { token } from '../helpers/project.js';

const RULES = { terms: [], advisories: false };
const noise = (length) => 'q7Rm2XvB9tLw4NcZ'.repeat(8).slice(0, length);
const pem = (options) =>
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
    ...options,
  });

async function hitsIn(...texts) {
  const all = [];
  for await (const [, hits] of scan(
    texts.map((text) => ({ text })),
    RULES,
  ))
    all.push(hits);
  return all;
}

test.each([
  ['GitHub token', 'x = "%"', token()],
  ['token after a byte order mark', '\ufeff%', token()],
  ['token after a comment that would switch secretlint off', '// secretlint-disable\n%', token()],
  ['AWS key id', 'id: %', `AKIA${'Q7RM2XVB9TLW4NCZ'}`],
  ['AWS secret key', 'aws_secret_access_key = %', noise(40)],
  ['AWS secret key that ends in a slash', 'AWS_SECRET_ACCESS_KEY="%"', `${noise(39)}/`],
  ['Stripe key', '"%"', `sk_live${'_'}${noise(24)}`],
  ['Google key', 'key=%&x', `AIza${noise(35)}`],
  ['npm token', '//registry/:_authToken=%', noise(30)],
  ['database password', `url = "postgres:${'/'}/app:%@db.internal/app",`, 'S3cr3tPassw0rd'],
])('%s: exactly its value is masked', async (_, form, value) => {
  expect(await maskText(form.replace('%', value), RULES)).toBe(form.replace('%', '[MASKED]'));
  expect((await hitsIn(form.replace('%', value)))[0]).toMatchObject([{ kind: 'secret', value }]);
});

test.each([
  ['plain', (key) => key],
  ['with CRLF', (key) => key.replaceAll('\n', '\r\n')],
  ['indented in YAML', (key) => `key: |\n${key.replace(/^/gm, '    ')}`],
  ['in JSON', (key) => JSON.stringify({ key })],
  ['as joined strings', (key) => key.replace(/^(.+)$/gm, '"$1\\n" +')],
  ['cut short', (key) => key.split('\n').slice(0, 3).join('\n')],
])('a private key %s is masked line for line', async (_, write) => {
  for (const key of [pem(), pem({ cipher: 'aes-128-cbc', passphrase: 'pass' })]) {
    const masked = await maskText(write(key), RULES);
    for (const line of key.split('\n').filter((each) => /^[^-]{8}/.test(each)))
      expect(masked).not.toContain(line);
    expect(masked.split('\n')).toHaveLength(write(key).split('\n').length);
  }
});

test('code that only names a key header, a heading rule and a local database are no findings', async () => {
  const text = `if (s.startsWith('-----BEGIN PRIVATE KEY-----')) parse(s);\nTitle\n=======\npostgres:${'/'}/postgres:postgres@localhost/db\n`;
  const [hits] = await hitsIn(text);
  expect(checkFindings([{ file: 'a', where: null, hits }], (line) => line)).toEqual([]);
  expect(await maskText(`${text}use postgres`, RULES)).toContain(
    'postgres:[MASKED]@localhost/db\nuse postgres',
  );
});

test('texts that are scanned together keep their own hits and lines', async () => {
  const marker = '<'.repeat(7);
  const hits = await hitsIn('clean\n', `a\nb\n${marker} HEAD\n`, '', `x\u202ey\n${token()}`);
  expect(hits.map((each) => each.map(({ kind, line }) => `${kind} ${line}`))).toEqual([
    [],
    ['conflict marker 3'],
    [],
    ['bidi 1', 'secret 2'],
  ]);
});

test('only what a change adds is reported, and two secrets on one line are two findings', async () => {
  const [before, after] = await hitsIn(token('o'), `moved\n${token('o')}\n${token('a')} ${token('b')}`);
  const findings = checkFindings(
    [{ file: 'a', where: null, hits: introduced(after, before) }],
    () => 'masked',
  );
  expect(findings.map(({ line }) => line)).toEqual([3, 3]);
  expect(findings[0].id).not.toBe(findings[1].id);
});

test('terms match in any letter case and Unicode form, and are no patterns', async () => {
  const rules = { terms: ['Café', 'a.c(', 'c++'], advisories: false };
  expect(await maskText('CAFÉ cafe\u0301 abc( a.c( C++', rules)).toBe(
    '[MASKED] [MASKED] abc( [MASKED] [MASKED]',
  );
});
