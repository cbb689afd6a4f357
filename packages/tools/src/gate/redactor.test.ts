import { hash } from 'node:crypto';
import { escapeHtml, parseJson } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from './redactor.ts';

const MARKER = '[redacted:secrets.TOKEN]';
const redactorOf = (value) => new Redactor([{ reference: 'secrets.TOKEN', value }]);
const secrets = fc.oneof(fc.string({ minLength: 8, maxLength: 40 }), fc.string({ unit: 'grapheme', minLength: 8 }));

test('a large value is redacted in turns just as it is at once', async () => {
  const redactor = new Redactor([
    { reference: 'secrets.TOKEN', value: 'a-long-token' },
    { reference: 'customer.id', value: '7' },
  ]);
  const rows = Array.from({ length: 4000 }, (_, id) => ({ id, note: 'It is a-long-token', customer: { id: 7 } }));
  const value = { id: 7, 'a-long-token': { orders: [rows], users: rows } };
  const redacted = JSON.stringify(await redactor.valueInTurns(value));
  expect(redacted).not.toContain('a-long-token');
  expect(redacted === JSON.stringify(redactor.value(value))).toBe(true);
});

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

test('a short value is removed where a URL names it, and a distinctive short secret wherever it stands alone', () => {
  const redactor = new Redactor([
    { reference: 'customer.id', value: '48213' },
    { reference: 'secrets.PIN', value: '7731', name: 'pin' },
    { reference: 'secrets.KEY', value: 'K3y9Zq7' },
  ]);
  expect(
    redactor.text('/customers/48213/orders/48213?pin=7731&spin=7731&customer_id=482130: bad K3y9Zq7, xK3y9Zq7'),
  ).toBe(
    '/customers/[redacted:customer.id]/orders/48213?pin=[redacted:secrets.PIN]&spin=7731&customer_id=482130: bad [redacted:secrets.KEY], xK3y9Zq7',
  );
});

test('a customer’s value that is a word leaves other words alone, and their id the ids in a list', () => {
  const redactor = new Redactor([
    { reference: 'customer.plan', value: 'standard' },
    { reference: 'customer.id', value: '2' },
  ]);
  expect(redactor.text('Standard, nonstandard, a%2Cstandard')).toBe(
    'Standard, nonstandard, a%2C[redacted:customer.plan]',
  );
  expect(redactor.value({ orders: [{ id: 2, customer: { id: 2 } }], customers: [{ id: 2 }] })).toEqual({
    orders: [{ id: 2, customer: { id: '[redacted:customer.id]' } }],
    customers: [{ id: '[redacted:customer.id]' }],
  });
});

test('of a secret that an error cut short, no more than a fragment at each end is left', async () => {
  const secret = Array.from({ length: 5 }, (_, part) => hash('sha256', String(part))).join('');
  await fc.assert(
    fc.property(fc.nat(140), fc.integer({ min: 180, max: 320 }), (from, to) => {
      const left = redactorOf(secret).diagnostic(secret.slice(from, to)).split(MARKER);
      expect(left.map((end) => end.length < 12).every(Boolean) && left.length > 1).toBe(true);
    }),
    { seed: 1 },
  );
});
