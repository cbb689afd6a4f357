/** A timeout that stands still while anything has paused it. */
export class StepTimeout {
  readonly #onOver: () => void;
  #timer: NodeJS.Timeout | undefined;
  #left: number;
  #since = 0;
  #pauses = 1;

  constructor(milliseconds: number, onOver: () => void) {
    this.#left = milliseconds;
    this.#onOver = onOver;
    this.resume();
  }

  pause(): void {
    if (this.#pauses++ > 0) return;
    clearTimeout(this.#timer);
    this.#left -= performance.now() - this.#since;
  }

  resume(): void {
    if (--this.#pauses > 0) return;
    this.#since = performance.now();
    this.#timer = setTimeout(this.#onOver, Math.max(Math.ceil(this.#left), 0));
  }
}
