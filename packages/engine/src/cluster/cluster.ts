/** The processes that work on one database. A server on SQLite is a `SingleProcess`. */
export interface Cluster {
  /** Whether other processes may join. */
  readonly isShared: boolean;
  /** This process's name for as long as its lease holds. It gets a new one after a lapse. One that is alone needs none. */
  readonly self: string | undefined;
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
  /** Does work while nothing else, in this process or another, does any under the same name. */
  exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result>;
}

/** Makes a function that runs `handler` here and in every other process, and resolves once all that answer have. */
export function inEveryProcess<Body>(
  cluster: Cluster,
  topic: string,
  handler: (body: Body) => unknown,
): (body: Body) => Promise<void> {
  cluster.on(topic, handler);
  return async (body) => void (await Promise.all([handler(body), cluster.ask(topic, body)]));
}
