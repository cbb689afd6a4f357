import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FlowRates } from './flow-rates.ts';

test('a call is let in exactly when the last minute had fewer than the rate', async () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 4 }),
    fc.array(fc.nat(30), { size: 'medium' }),
    (rate, gaps) => {
      const rates = new FlowRates();
      const starts = [];
      let now = 0;
      for (const seconds of gaps) {
        now += seconds * 1000;
        const recent = starts.filter((start) => start > now - 60_000);
        const call = () => rates.assertCapacity('flow', rate, now);
        if (recent.length >= rate) expect(call).toThrow(`Try again in ${(recent[0] + 60_000 - now) / 1000} s.`);
        else {
          call();
          rates.count('flow', rate, now);
          starts.push(now);
        }
      }
    },
  );
  await fc.assert(property, { seed: 7 });
});
