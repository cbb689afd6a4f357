/** The other processes that share this database. A server on SQLite has none. */
export interface Cluster {
  /** This process's name for as long as its lease holds. It gets a new one after a lapse. */
  readonly self: string;
  /** Throws unless the lease holds, having first called `onLapse` if it has just run out. */
  assertLease(): void;
  /** Hears that the lease ran out, so that others may have taken this process's runs. */
  onLapse(listener: (error: Error) => void): void;
  /** Hears that messages may have been missed. */
  onGap(listener: () => void): void;
  /** Handles what others send under a topic. What it returns or throws goes back to one who asked. */
  on<Body>(topic: string, handler: (body: Body) => unknown): void;
  /** Sends to all others. It may be lost. */
  tell(topic: string, body: unknown): void;
  /** The answers of one process, or of all others, that come within a second. */
  ask<Answer>(topic: string, body: unknown, only?: string): Promise<Answer[]>;
  /** Does work while no other process does any under this name. */
  exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result>;
}
