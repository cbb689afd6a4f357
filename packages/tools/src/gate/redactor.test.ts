import { hash } from 'node:crypto';
import { escapeHtml, parseJson } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from './redactor.ts';

const MARKER = '[redacted:secrets.TOKEN]';
const redactorOf = (value) => new Redactor([{ reference: 'secrets.TOKEN', value }]);
const secrets = fc.oneof(fc.string({ minLength: 8, maxLength: 40 }), fc.string({ unit: 'grapheme', minLength: 8 }));

test('a value is removed whole in each common encoding', async () => {
  const encodings = [
    String,
    encodeURIComponent,
    encodeURI,
    escapeHtml,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => new URLSearchParams({ a: text }).toString().slice(2),
    (text) => JSON.stringify(text).slice(1, -1).replaceAll('/', '\\/'),
    (text) => Buffer.from(text).toString('base64'),
    (text) => Buffer.from(text).toString('hex').toUpperCase(),
  ];
  await fc.assert(
    fc.property(secrets, fc.constantFrom(...encodings), (secret, encode) => {
      expect(redactorOf(secret).text(`«${encode(secret)}»`)).toBe(`«${MARKER}»`);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a value is removed from inside longer Base64, such as a Basic header', async () => {
  await fc.assert(
    fc.property(secrets, fc.string(), fc.constantFrom('base64', 'base64url'), (secret, user, encoding) => {
      expect(redactorOf(secret).text(Buffer.from(`${user}:${secret}!`).toString(encoding))).toContain(MARKER);
    }),
    { seed: 1 },
  );
});

test('keys and numbers are checked too, and other data is left exactly as it was', () => {
  const reply = parseJson('{"12345678":[12345678,9007199254740993,true,null,"ok"]}');
  expect(JSON.stringify(redactorOf('12345678').value(reply))).toBe(
    `{"${MARKER}":["${MARKER}",9007199254740993,true,null,"ok"]}`,
  );
});

test('a short value matches only a field of its own name', () => {
  const redactor = new Redactor([{ reference: 'customer.id', value: '42' }]);
  expect(redactor.value({ ID: 42, total: 42, note: 'id 42', items: [{ id: 7 }] })).toEqual({
    ID: '[redacted:customer.id]',
    total: 42,
    note: 'id 42',
    items: [{ id: 7 }],
  });
});

test('a value as long as a private key is removed', () => {
  const key = Array.from({ length: 1400 }, (_, line) => hash('sha256', String(line), 'base64')).join('\n');
  expect(redactorOf(key).text(`«${key}»`).replaceAll(MARKER, '')).toBe('«»');
});
