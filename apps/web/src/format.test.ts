import { expect, test } from 'vitest';
import { formatDay, formatDuration, formatTime, plural } from './format.ts';

test.each([
  [0.2, '<1 ms'],
  [204, '204 ms'],
  [999.6, '1.0 s'],
  [9900, '9.9 s'],
  [59_960, '1m 00s'],
  [77_000, '1m 17s'],
  [3_599_900, '1h 00m'],
  [100_800_000, '1d 4h'],
])('%d ms reads as %s', (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});

test('counts agree with their noun', () => {
  expect([0, 1, 3104].map((count) => plural(count, 'credit'))).toEqual(['0 credits', '1 credit', '3,104 credits']);
});

test('days follow the calendar, and the clock has 24 hours', () => {
  const now = new Date(2027, 0, 1, 0, 5, 8);
  const days = [now, new Date(2026, 11, 31, 23, 59), new Date(2026, 2, 12), new Date(2027, 2, 12)];
  expect(days.map((day) => formatDay(day, now))).toEqual(['Today', 'Yesterday', '12 Mar 2026', '12 Mar']);
  expect(formatTime(now)).toBe('00:05:08');
});
