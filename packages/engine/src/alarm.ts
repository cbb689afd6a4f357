/** A longer timer would overflow, and would not notice a clock that was set. */
const LONGEST_MILLISECONDS = 60_000;

/** One timer for any number of deadlines: it rings at the earliest. The journal knows the rest. */
export class Alarm {
  readonly #ring: () => void;
  #timer: NodeJS.Timeout | undefined;
  #time = Number.POSITIVE_INFINITY;

  constructor(ring: () => void) {
    this.#ring = ring;
  }

  /** Rings no later than this time, in epoch milliseconds. */
  ringBy(time: number): void {
    if (time >= this.#time) return;
    this.clear();
    this.#time = time;
    const ring = (): void => {
      this.clear();
      this.#ring();
    };
    this.#timer = setTimeout(ring, Math.max(0, Math.min(time - Date.now(), LONGEST_MILLISECONDS))).unref();
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#time = Number.POSITIVE_INFINITY;
  }
}
