/**
 * Thrown by a step that cannot go on until a person answers or a time comes. It is not a failure: the step is run
 * again later, and finds in the journal how far it had got.
 */
export class Parked {
  /** Epoch milliseconds at which to run the step again, answer or not. */
  readonly until: number | undefined;

  constructor(until?: number) {
    this.until = until;
  }

  /** Waits for whichever of several comes first. */
  static earliest(waits: Iterable<Parked>): Parked {
    const times = [...waits].flatMap(({ until }) => until ?? []);
    return new Parked(times.length > 0 ? Math.min(...times) : undefined);
  }
}
