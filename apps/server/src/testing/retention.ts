import { vi } from 'vitest';
import { Jobs } from '../platform/jobs/jobs.ts';

const { runDue } = Jobs.prototype;
let jobs: Jobs | undefined;
let running = Promise.resolve();
let clockIsRight: Promise<void> | undefined;
// A job that saw the clock go back and return would make a pass that no test asked for.
Jobs.prototype.runDue = function () {
  jobs = this;
  if (clockIsRight) return clockIsRight.then(() => this.runDue());
  running = runDue.call(this);
  return running;
};

/** Has the server do what is due. */
export const lookNow = () => runDue.call(jobs);

/** Does something with the clock set back. */
export async function daysAgo(days, work) {
  const { promise, resolve } = Promise.withResolvers<void>();
  clockIsRight = promise;
  await running;
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() - days * 86_400_000 });
  try {
    return await work();
  } finally {
    vi.useRealTimers();
    clockIsRight = undefined;
    resolve();
  }
}

/** Sets the limits, waits for the pass that follows, and gives the status. */
export async function prune(admin, limits = {}) {
  await admin.ok('PUT', '/api/retention', { days: 30, gigabytes: 10, ledgerDays: 400, ...limits });
  await lookNow();
  return (await admin.ok('GET', '/api/retention')).status;
}

/** Whether each of these runs can still be read. */
export const areKept = (user, ...runs) =>
  Promise.all(runs.map(async (run) => (await user.request('GET', `/api/runs/${run}`)).status === 200));
