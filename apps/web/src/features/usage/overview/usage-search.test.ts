import { afterEach, expect, test, vi } from 'vitest';
import { middleOfDay, usageQuery, validateUsageSearch } from './usage-search.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['America/New_York', '2031-03-06T04:00:00.000Z'],
  ['Asia/Kolkata', '2031-03-05T19:00:00.000Z'],
])('in %s a week ends with the reader’s today, and is named for their days', (zone, from) => {
  vi.stubEnv('TZ', zone);
  // New York's clocks went forward on the 9th.
  expect(usageQuery({ range: '7d' }, Date.UTC(2031, 2, 12, 15)).from).toBe(from);
  expect(new Date(middleOfDay(from)).getDate()).toBe(6);
});

test('an address with unknown choices shows the defaults', () => {
  const search = validateUsageSearch({ range: 'constructor', by: 'colour', customer: '007', other: 'x' });
  expect(usageQuery(search)).toEqual({ ...usageQuery({}), customer: '007' });
});
