import { expect, test } from 'vitest';
import { MemoryRateCounts } from './rate-counts.ts';

test('a group keeps no more keys than its bound, and crowds out no other group', async () => {
  const counts = new MemoryRateCounts(2);
  await counts.count('passwords', [['a', 1]]);
  for (const key of 'abc') await counts.count('links', [[key, 1]]);
  const isFull = async (group, key) => (await counts.check(group, [[key, 1]])) !== undefined;
  expect([await isFull('links', 'a'), await isFull('links', 'b'), await isFull('passwords', 'a')]).toEqual([
    false,
    true,
    true,
  ]);
});
