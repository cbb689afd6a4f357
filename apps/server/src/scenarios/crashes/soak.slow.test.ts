import { expect, test } from 'vitest';
import { runSoak } from '../../testing/soak/soak.ts';

test('20 kills lose no run, repeat no write or committed step, and leave the ledger right', {
  timeout: 600_000,
}, async () => {
  const { counts, faults } = await runSoak({ kills: 20, seed: 1 });
  console.log(JSON.stringify(counts));
  expect(faults).toEqual([]);
});
