import { foldEvents } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { supportRun, untilParked } from '../testing/support-run.ts';
import { timeScale, timeSpent } from './time-scale.ts';

test('a minute of waiting takes a fifth of the line', () => {
  const run = foldEvents(supportRun);
  expect(timeSpent(run, 1e9)).toEqual({ working: 400, waiting: 60_000 });
  const { bands, ticks, position } = timeScale(run, 1e9);
  expect(bands).toEqual([{ from: 0.7, to: 0.9, milliseconds: 60_000 }]);
  expect(ticks.map(({ milliseconds }) => milliseconds)).toEqual([0, 100, 200, 300]);
  expect(position(100)).toBe(0.2);
});

test('a wait that has not ended grows with the clock, and the working time does not', () => {
  expect(timeSpent(foldEvents(untilParked), 5350)).toEqual({ working: 350, waiting: 5000 });
});

test('a run that took no time has a scale', () => {
  const scale = timeScale({ start: 5, end: 5, waits: [] }, 9);
  expect([scale.position(5), scale.ticks]).toEqual([0, [{ at: 0, milliseconds: 0 }]]);
});

test('time runs one way from 0 to 1, and long waits leave most of the line to the work', async () => {
  const stretch = fc.record({ work: fc.integer({ min: 1, max: 100_000 }), wait: fc.nat(1e10) });
  const property = fc.property(fc.array(stretch, { minLength: 1, maxLength: 30 }), (stretches) => {
    let end = 1.8e12;
    const waits = stretches.map(({ work, wait }) => {
      end += work + wait;
      return { start: end - wait, end };
    });
    const { position, bands, ticks } = timeScale({ start: 1.8e12, end, waits }, 0);
    const positions = waits.flatMap((wait) => [position(wait.start), position(wait.end)]);
    expect(positions).toEqual(positions.toSorted((one, other) => one - other));
    expect([position(1.8e12), position(end)]).toEqual([0, 1]);
    expect(bands.reduce((sum, { from, to }) => sum + to - from, 0)).toBeLessThan(0.5);
    expect(ticks.length).toBeLessThanOrEqual(5);
  });
  await fc.assert(property, { seed: 1 });
});
