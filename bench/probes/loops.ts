import { deepEqual } from 'node:assert/strict';
import { doubling, medianMs, numbers, type Probe, type Reading } from './probe.ts';

export const loops: Probe = async ({ api, publish }) => {
  await publish('doubling', doubling);
  const readings: Reading[] = [];
  for (const size of [1000, 10_000, 100_000]) {
    const items = numbers(size);
    const run = async (): Promise<void> =>
      deepEqual(await api('POST', '/run/doubling', items), { size, last: 2 * (size - 1) });
    readings.push([`An \`each\` of ${size.toLocaleString('en-US')} items, ms`, await medianMs(3, run)]);
  }
  return readings;
};
