import { setImmediate as nextTurn } from 'node:timers/promises';
import { Alarm } from '../alarm.ts';
import type { Journal } from '../journal/journal.ts';

export interface WakerServices {
  journal: Pick<Journal, 'due'>;
  isLive(id: string): boolean;
  hasRoom(owner: string): boolean;
  /** Loads a run and lets it go on. */
  wake(id: string): Promise<unknown>;
  onError(error: unknown, runId?: string): void;
}

const AFTER_FAILURE_MILLISECONDS = 5000;
/** Loading does not wait for I/O, so it would otherwise keep every caller waiting. */
const WAKES_PER_TURN = 16;
/** A long list of due runs is read less often: one of 50,000 once a second. */
const PAUSE_MILLISECONDS_PER_RUN = 0.02;

/** Wakes the stored runs that are due, as there is room and the accounts in turn. Until then they stay due on disk. */
export class Waker {
  readonly #services: WakerServices;
  readonly #alarm = new Alarm(() => void this.look());
  /** By owner, the longest due last. */
  #due = new Map<string, string[]>();
  #pausedUntil = 0;
  #isWaking = false;
  #isClosed = false;

  constructor(services: WakerServices) {
    this.#services = services;
  }

  /** Looks for due runs at about this time, in epoch milliseconds. */
  lookBy(time: number): void {
    if (!this.#isClosed) this.#alarm.by(Math.max(time, this.#pausedUntil));
  }

  async look(): Promise<void> {
    try {
      const { runs, next } = await this.#services.journal.due(Date.now());
      this.#pausedUntil = Date.now() + Math.floor(runs.length * PAUSE_MILLISECONDS_PER_RUN);
      if (next !== undefined) this.lookBy(next);
      this.#due = new Map();
      for (const { id, owner } of runs.reverse())
        if (!this.#services.isLive(id)) this.#due.getOrInsertComputed(owner, () => []).push(id);
      this.goOn();
    } catch (error) {
      this.lookAfterFailure(error);
    }
  }

  lookAfterFailure(error: unknown, runId?: string): void {
    if (this.#isClosed) return;
    this.#services.onError(error, runId);
    this.lookBy(Date.now() + AFTER_FAILURE_MILLISECONDS);
  }

  /** To be called when there may be room again. */
  goOn(): void {
    if (this.#due.size > 0 && !this.#isWaking) void this.#wakeAll();
  }

  close(): void {
    this.#isClosed = true;
    this.#alarm.clear();
  }

  async #wakeAll(): Promise<void> {
    this.#isWaking = true;
    let count = 0;
    for (let id = this.#takeNext(); id !== undefined; id = this.#takeNext()) {
      await this.#services.wake(id).catch((error) => this.lookAfterFailure(error, id));
      if (++count % WAKES_PER_TURN === 0) await nextTurn();
    }
    this.#isWaking = false;
  }

  #takeNext(): string | undefined {
    if (this.#isClosed) return undefined;
    for (const [owner, ids] of this.#due) {
      if (!this.#services.hasRoom(owner)) continue;
      this.#due.delete(owner);
      if (ids.length > 1) this.#due.set(owner, ids);
      return ids.pop();
    }
    return undefined;
  }
}
