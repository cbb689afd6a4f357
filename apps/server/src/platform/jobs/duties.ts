import type { Scheduler, Timer } from '@bridle/engine';

/** Gives the time, in epoch milliseconds. */
export type Clock = () => number;

/** Work whose times are in the database. Any number of servers may do it at once. */
export interface Duty {
  /** Does some of what is due, and says when more is: at once, later or never. */
  doDue(stopping: AbortSignal): Promise<number | undefined>;
}

const AFTER_FAILURE_MILLISECONDS = 5000;
/** So a flood of failing runs costs a few looks a second. */
const SOON_MILLISECONDS = 200;

/** Keeps the time for schedules and alerts. It remembers nothing but when to look again. */
export class Duties {
  readonly #duties: readonly Duty[];
  readonly #clock: Clock;
  readonly #onError: (error: unknown) => void;
  readonly #alarm: Timer;
  readonly #stop = new AbortController();
  /** Each duty's last turn, and the one that has not begun. A slow mail server thus delays no schedule. */
  readonly #lastTurns = new Map<Duty, Promise<void>>();
  readonly #nextTurns = new Map<Duty, Promise<void>>();

  constructor(
    duties: readonly Duty[],
    scheduler: Pick<Scheduler, 'timer'>,
    clock: Clock,
    onError: (error: unknown) => void,
  ) {
    this.#duties = duties;
    this.#alarm = scheduler.timer('duties', () => this.look());
    this.#clock = clock;
    this.#onError = onError;
  }

  /** Does all that is due, and sets the alarm for what is next. It never rejects. */
  async look(): Promise<void> {
    // Each duty sets it again after its turn.
    this.#alarm.clear();
    await Promise.all(this.#duties.map((duty) => this.#nextTurns.get(duty) ?? this.#lineUp(duty)));
  }

  /** To be called when something may have become due, or will be sooner. */
  lookSoon(): void {
    this.#lookBy(this.#clock() + SOON_MILLISECONDS);
  }

  async close(): Promise<void> {
    this.#stop.abort();
    this.#alarm.clear();
    await Promise.all(this.#lastTurns.values());
  }

  #lookBy(time: number): void {
    if (!this.#stop.signal.aborted) this.#alarm.by(Date.now() + time - this.#clock());
  }

  #lineUp(duty: Duty): Promise<void> {
    const turn = (this.#lastTurns.get(duty) ?? Promise.resolve()).then(() => this.#takeTurn(duty));
    this.#lastTurns.set(duty, turn);
    this.#nextTurns.set(duty, turn);
    return turn;
  }

  async #takeTurn(duty: Duty): Promise<void> {
    this.#nextTurns.delete(duty);
    try {
      while (!this.#stop.signal.aborted) {
        const next = await duty.doDue(this.#stop.signal);
        if (next === undefined) return;
        if (next > this.#clock()) return this.#lookBy(next);
      }
    } catch (error) {
      this.#onError(error);
      this.#lookBy(this.#clock() + AFTER_FAILURE_MILLISECONDS);
    }
  }
}
