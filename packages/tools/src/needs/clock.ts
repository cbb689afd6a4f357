import type { BoundCall } from './need.ts';

interface Clock {
  /** When the step began, in epoch milliseconds. The same after a resume. */
  readonly now: number;
  /** Waits until a recorded deadline. A long wait parks the run. */
  sleep(seconds: number): Promise<void>;
}

export function clock({ step }: BoundCall): Clock {
  return { now: step.scope.now, sleep: (seconds) => step.sleep(seconds) };
}
