import { afterEach, vi } from 'vitest';
import { Scheduler } from '../schedules/scheduler.ts';

/** Lets a test file set the date, and have its server look for what is due. To be called before the server starts. */
export function timeTravel() {
  const look = Scheduler.prototype.look;
  const lookSoon = Scheduler.prototype.lookSoon;
  let scheduler: Scheduler | undefined;
  const remember = (method) =>
    function () {
      scheduler = this;
      return method.call(this);
    };
  Object.assign(Scheduler.prototype, { look: remember(look), lookSoon: remember(lookSoon) });
  afterEach(() => void vi.useRealTimers());
  const travel = {
    /** The clock goes on from there. */
    set(time) {
      vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: new Date(time) });
    },
    look: () => scheduler.look(),
    async to(time) {
      travel.set(time);
      await travel.look();
    },
    by: (seconds) => travel.to(Date.now() + seconds * 1000),
  };
  return travel;
}
