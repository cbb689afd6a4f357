import { expect, test } from 'vitest';
import { bareCode, newRecoveryCodes, newTotp, stepOfCode } from './totp.ts';

/** The RFC's key, "12345678901234567890", in base32. */
const SECRET = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

// RFC 6238, appendix B, for SHA-1. A code of six digits is the end of one of eight.
test.each([
  [59, 0x1, '94287082'],
  [1111111109, 0x23523ec, '07081804'],
  [1111111111, 0x23523ed, '14050471'],
  [1234567890, 0x273ef07, '89005924'],
  [2000000000, 0x3f940aa, '69279037'],
  [20000000000, 0x27bc86aa, '65353130'],
])('the code at %i s is of its step, from a step early to a step late', async (seconds, step, code) => {
  const at = (offset) => stepOfCode(SECRET, code.slice(2), (seconds + offset) * 1000);
  expect(await Promise.all([-30, 0, 30, 60].map(at))).toEqual([step, step, step, undefined]);
  if (step > 1) expect(await at(-60)).toBeUndefined();
});

test('a code may be typed with spaces, dashes, capitals or wide digits', () => {
  expect(['287 082', ' 287-082\n', '２８７０８２', 'AbCd–efgh'].map(bareCode)).toEqual([
    '287082',
    '287082',
    '287082',
    'abcdefgh',
  ]);
});

test('a secret has 160 bits and is in its URI, and recovery codes differ', async () => {
  const { secret, uri } = await newTotp('Bridle (a.example)', 'a+b@example.com');
  const url = new URL(uri);
  expect(secret).toMatch(/^[A-Z2-7]{32}$/);
  expect([url.host, decodeURIComponent(url.pathname), url.searchParams.get('secret')]).toEqual([
    'totp',
    '/Bridle (a.example):a+b@example.com',
    secret,
  ]);
  expect(new Set([...newRecoveryCodes(), ...newRecoveryCodes()]).size).toBe(20);
});
