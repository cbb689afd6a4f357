/** A stored run that was let go on. */
export interface Woken {
  /** Resolves once the journal says that this process has it. */
  claimed(): Promise<void>;
}

/** What a scheduler needs of the engine. */
export interface RunHost {
  /** Whether the run is in memory here, or on its way there. */
  holds(id: string): boolean;
  hasRoom(owner: string): boolean;
  /** Loads a run and lets it go on, unless it has to wait its turn. */
  wake(id: string): Promise<Woken | 'later'>;
  /** Hears how many runs each account has in the queue. */
  countQueued(byOwner: ReadonlyMap<string, number>): void;
}

/** One timer for any number of deadlines. */
export interface Timer {
  /** Rings no later than this time, in epoch milliseconds. */
  by(time: number): void;
  clear(): void;
}

/** Brings stored runs back when they are due: those that were queued, were interrupted, or whose wait is over. */
export interface Scheduler {
  start(host: RunHost): Promise<void>;
  /** Hears that a run has left memory, or was queued, and when it is due if it is. */
  left(wakesAt: number | undefined): void;
  /** Hears that a commit failed, so that runs which the journal has as running may be in nobody's memory. */
  lost(): void;
  /** A timer for other work that the database holds. In a cluster it rings in any one process. */
  timer(name: string, ring: () => Promise<void>): Timer;
  close(): Promise<void>;
}
