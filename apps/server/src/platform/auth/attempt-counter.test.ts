import { expect, test } from 'vitest';
import { AttemptCounter } from './attempt-counter.ts';

test('a refusal says how long is left, and trying again does not lengthen it', () => {
  const counter = new AttemptCounter(10);
  const attempt = (now) => () => counter.count('tries', [['a', 1]], now);
  attempt(0)();
  expect(attempt(1000)).toThrow('in 59 s');
  expect(attempt(59_500)).toThrow('in 1 s');
  expect(attempt(60_000)).not.toThrow();
});

test('it keeps no more counts than its capacity', () => {
  const counter = new AttemptCounter(2);
  const attempt = (key) => () => counter.count('tries', [[key, 1]], 0);
  for (const key of 'abc') attempt(key)();
  expect(attempt('b')).toThrow('Too many tries');
  expect(attempt('a')).not.toThrow();
});
