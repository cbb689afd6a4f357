import { crashesOf, limits } from '@bridle/flow';
import type { RunLog } from './journal/run-log.ts';
import type { Run } from './run.ts';

/** After this many crashes with no progress between them, a run may be their cause. */
const SUSPECT_AFTER = 2;

/** Keeps a run that crashes the server from doing so for ever. Suspects go on one at a time, so that only it is blamed. */
export class CrashGuard {
  #suspect: RunLog | undefined;

  /** Whether a stored run may go on now. One that has crashed too often may, but only to fail. */
  admitRun(run: Run): boolean {
    const crashes = crashesOf(run.log.state);
    if (crashes >= limits.crashes) {
      const detail = `The server stopped ${crashes} times in a row while this run was at the same step, so it was set aside. Retry it once the cause is mended.`;
      run.fail({ code: 'set_aside', detail });
    } else if (crashes >= SUSPECT_AFTER) {
      if (this.#suspect && this.#suspect.state.crashes > 0) return false;
      this.#suspect = run.log;
    }
    return true;
  }

  /** Called when a run leaves memory. */
  releaseRun(log: RunLog): void {
    if (this.#suspect === log) this.#suspect = undefined;
  }
}
