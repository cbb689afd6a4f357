import { SingleProcess } from '@bridle/engine';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Readiness } from './readiness.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const working = () => vi.fn(async () => {});

test('a flood asks the database once, and one that hangs is not asked again', async () => {
  const hanging = Promise.withResolvers();
  const tryRead = working().mockReturnValueOnce(hanging.promise);
  const readiness = new Readiness({ tryRead, tryWrite: working() }, new SingleProcess());
  const answers = Promise.all(Array.from({ length: 1000 }, () => readiness.hindrance()));
  await vi.advanceTimersByTimeAsync(60_000);
  expect(new Set([...(await answers), await readiness.hindrance()])).toEqual(new Set(['database_unreachable']));
  expect(tryRead).toHaveBeenCalledTimes(1);
  hanging.reject(new Error('Connection terminated'));
  await vi.advanceTimersByTimeAsync(1000);
  expect(await readiness.hindrance()).toBeUndefined();
});

test('a database that can be read and not written stays unready until a write gets through', async () => {
  const tryWrite = working().mockRejectedValueOnce(new Error('Full'));
  const readiness = new Readiness({ tryRead: working(), tryWrite }, new SingleProcess());
  readiness.committed('storage_unavailable');
  for (const expected of ['commits_failing', undefined]) {
    await vi.advanceTimersByTimeAsync(5000);
    expect(await readiness.hindrance()).toBe(expected);
  }
});

test('a lapsed lease is named', async () => {
  const cluster = { assertLease: () => expect.unreachable() };
  expect(await new Readiness({ tryRead: working(), tryWrite: working() }, cluster).hindrance()).toBe('lease_lapsed');
});
