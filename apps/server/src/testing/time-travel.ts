import { afterEach, vi } from 'vitest';
import { Duties } from '../platform/jobs/duties.ts';

/** Lets a test file set the date, and have its server look for what is due. To be called before the server starts. */
export function timeTravel() {
  const look = Duties.prototype.look;
  const lookSoon = Duties.prototype.lookSoon;
  let duties: Duties | undefined;
  const remember = (method) =>
    function () {
      duties = this;
      return method.call(this);
    };
  Object.assign(Duties.prototype, { look: remember(look), lookSoon: remember(lookSoon) });
  afterEach(() => void vi.useRealTimers());
  const travel = {
    /** The clock goes on from there. */
    set(time) {
      vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: new Date(time) });
    },
    look: () => duties.look(),
    async to(time) {
      travel.set(time);
      await travel.look();
    },
    by: (seconds) => travel.to(Date.now() + seconds * 1000),
  };
  return travel;
}
