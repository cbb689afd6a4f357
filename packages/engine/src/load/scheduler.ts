import type { Alarm } from '../alarm.ts';

/** A stored run that was let go on. */
export interface Woken {
  /** Resolves once the journal says that this process has it. */
  claimed(): Promise<void>;
}

/** What a scheduler needs of the engine. */
export interface RunHost {
  /** Whether the run is in memory here, or on its way there. */
  holdsRun(id: string): boolean;
  hasCapacity(owner: string): boolean;
  /** Loads a run and lets it go on, unless it has to wait. */
  wakeRun(id: string): Promise<Woken | 'later'>;
  /** Hears how many runs each workspace has in the queue. */
  countQueued(byOwner: ReadonlyMap<string, number>): void;
}

export type Timer = Pick<Alarm, 'ringBy' | 'clear'>;

/** Brings stored runs back when they are due: those that were queued, were interrupted, or whose wait is over. */
export interface Scheduler {
  start(host: RunHost): Promise<void>;
  /** Called when a run leaves memory or is queued, with the time at which it is due, if any. */
  releaseRun(wakesAt: number | undefined): void;
  /** Called after a failed commit, since runs that the journal has as running may then be in nobody's memory. */
  recoverRuns(): void;
  /** A timer for other work that the database holds. In a cluster it rings in any one process. */
  createTimer(name: string, ring: () => Promise<void>): Timer;
  close(): Promise<void>;
}
