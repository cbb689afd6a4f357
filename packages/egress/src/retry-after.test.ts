import { expect, test } from 'vitest';
import { retryAfterSeconds } from './retry-after.ts';

test.each([
  ['120', 120],
  ['0', 0],
  ['Sun, 06 Nov 1994 08:49:37 GMT', 37],
  ['Sunday, 06-Nov-94 08:49:37 GMT', 37],
  ['Sun Nov  6 08:49:37 1994', 37],
  ['Sat, 05 Nov 1994 08:49:37 GMT', 0],
  ['-5', undefined],
  ['soon 1', undefined],
  ['', undefined],
])('Retry-After: %s', (value, seconds) => {
  expect(retryAfterSeconds({ 'retry-after': value }, Date.UTC(1994, 10, 6, 8, 49))).toBe(seconds);
});
