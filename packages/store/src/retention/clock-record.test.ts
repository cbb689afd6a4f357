import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { trustedTime, withReading } from './clock-record.ts';

const HOUR = 3600_000;
const DAY = 24 * HOUR;
const fresh = { readAt: 0, jumps: [] };
const after = (record, steps) => steps.reduce((last, step) => withReading(last, last.readAt + step), record);
const lagOf = (record) => record.readAt - trustedTime(record);

test('however a clock is set back and forth for some hours, ages never get far ahead of the true time', async () => {
  const errors = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -9000, max: 9000 })), { maxLength: 7 });
  const property = fc.property(errors, (days) => {
    let record = fresh;
    for (const [index, error] of days.entries()) {
      const truth = (index + 1) * 600_000;
      record = withReading(record, truth + error * DAY);
      expect(trustedTime(record)).toBeLessThanOrEqual(truth + HOUR);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 2000 });
});

test('a gap is believed after seven days, and time goes on meanwhile', () => {
  const almost = after(fresh, [200 * DAY, ...Array(7 * 24 - 1).fill(HOUR)]);
  expect([trustedTime(almost), lagOf(after(almost, [HOUR]))]).toEqual([7 * DAY - HOUR, 0]);
});

test('a jump on the last of those days has its own seven', () => {
  expect(lagOf(after(fresh, [200 * DAY, ...Array(7 * 24 - 1).fill(HOUR), 900 * DAY, HOUR]))).toBe(900 * DAY);
});

test('a clock that is set right leaves no doubt, and its next jump is doubted again', () => {
  for (const error of [900 * DAY, -900 * DAY]) {
    const mended = after(fresh, [error, HOUR, -error]);
    expect([mended.jumps, lagOf(after(mended, [400 * DAY]))]).toEqual([[], 400 * DAY]);
  }
});

test('a laptop that sleeps for 16 hours a night and all weekend falls no more than nine days behind', () => {
  const day = Array(48).fill(HOUR / 6);
  const week = [...Array(4).fill([...day, 16 * HOUR]), day, 64 * HOUR].flat();
  let record = fresh;
  for (const step of Array(10).fill(week).flat()) {
    record = after(record, [step]);
    expect(lagOf(record)).toBeLessThan(9 * DAY);
  }
});

test('a server that is on for an hour a week falls no more than seven weeks behind', () => {
  const week = [7 * DAY - HOUR, HOUR];
  expect(lagOf(after(fresh, Array(100).fill(week).flat()))).toBeLessThan(7 * 7 * DAY);
});
