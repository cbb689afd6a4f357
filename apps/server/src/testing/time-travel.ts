import { afterEach, vi } from 'vitest';
import { Jobs } from '../platform/jobs/jobs.ts';

/** Lets a test file set the date, and have its server look for what is due. To be called before the server starts. */
export function timeTravel() {
  const runDue = Jobs.prototype.runDue;
  const runSoon = Jobs.prototype.runSoon;
  let jobs: Jobs | undefined;
  const remember = (method) =>
    function () {
      jobs = this;
      return method.call(this);
    };
  Object.assign(Jobs.prototype, { runDue: remember(runDue), runSoon: remember(runSoon) });
  afterEach(() => void vi.useRealTimers());
  const travel = {
    /** The clock goes on from there. */
    set(time) {
      vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: new Date(time) });
    },
    look: () => jobs.runDue(),
    async to(time) {
      travel.set(time);
      await travel.look();
    },
    by: (seconds) => travel.to(Date.now() + seconds * 1000),
  };
  return travel;
}
