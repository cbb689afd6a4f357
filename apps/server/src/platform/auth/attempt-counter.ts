import { BridleError } from '@bridle/flow';

const WINDOW_MILLISECONDS = 60_000;

/** Counts attempts by key, for a minute from each key's first. When it is full, the oldest count goes. */
export class AttemptCounter {
  /** In the order in which they end. */
  readonly #windows = new Map<string, { count: number; endsAt: number }>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Counts one attempt under every key, or refuses it and counts none. Gives the way to take it back. */
  count(what: string, allowances: [key: string, most: number][], now: number = performance.now()): () => void {
    for (const [key, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(key);
    }
    const waits = allowances.map(([key, most]) => {
      const window = this.#windows.get(key);
      return window && window.count >= most ? window.endsAt - now : 0;
    });
    const retryAfter = Math.ceil(Math.max(...waits) / 1000);
    if (retryAfter > 0) {
      const detail = `Too many ${what} in one minute. Try again in ${retryAfter} s.`;
      throw new BridleError('too_many_attempts', detail, { retryAfter });
    }

    const windows = allowances.map(([key]) =>
      this.#windows.getOrInsert(key, { count: 0, endsAt: now + WINDOW_MILLISECONDS }),
    );
    for (const window of windows) window.count++;
    for (const key of this.#windows.keys()) {
      if (this.#windows.size <= this.#capacity) break;
      this.#windows.delete(key);
    }
    return () => {
      for (const window of windows) window.count--;
    };
  }
}
