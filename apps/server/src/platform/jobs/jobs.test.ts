import { Alarm } from '@bridle/engine/for-stores';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Jobs } from './jobs.ts';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function runnerOf(...work) {
  const errors = [];
  const jobs = new Jobs({ createTimer: (_, ring) => new Alarm(ring) }, (error) => errors.push(error.message));
  for (const runDue of work) jobs.add({ runDue });
  return { jobs, errors };
}

test('a job goes on while more is due, and runs again at the time that it gives', async () => {
  const times = [];
  const next = [0, 0, 3000];
  const { jobs } = runnerOf(async () => next[times.push(Date.now()) - 1]);
  await jobs.runDue();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(times).toEqual([0, 0, 0, 3000]);
});

test('a job that fails is tried again', async () => {
  const job = vi.fn().mockRejectedValueOnce(new Error('away'));
  const { jobs, errors } = runnerOf(job);
  await jobs.runDue();
  await vi.advanceTimersByTimeAsync(5000);
  expect([errors, job.mock.calls.length]).toEqual([['away'], 2]);
});

test('a long job delays no other, never overlaps itself, and hears once of what came up meanwhile', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const [long, short] = [vi.fn(() => promise), vi.fn()];
  const { jobs } = runnerOf(long, short);
  for (let count = 0; count < 3; count++) {
    jobs.runSoon();
    await vi.advanceTimersByTimeAsync(200);
  }
  expect([long.mock.calls.length, short.mock.calls.length]).toEqual([1, 3]);
  resolve();
  await vi.advanceTimersByTimeAsync(0);
  expect(long).toHaveBeenCalledTimes(2);
});

test('closing stops a job, waits for it, and leaves no timer', async () => {
  let hasEnded = false;
  const { jobs } = runnerOf(async (stopping) => {
    await new Promise((resolve) => stopping.addEventListener('abort', resolve));
    hasEnded = true;
    return 1000;
  });
  void jobs.runDue();
  await vi.advanceTimersByTimeAsync(0);
  await jobs.close();
  expect([hasEnded, vi.getTimerCount()]).toEqual([true, 0]);
});
