import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Alarm } from '../alarm.ts';
import type { Journal } from '../journal/journal.ts';
import type { RunHost, Scheduler, Timer } from './scheduler.ts';

const AFTER_FAILURE_MILLISECONDS = 2000;
const RETRY_MILLISECONDS = 250;
/** Loading does not wait for I/O, so it would otherwise keep every caller waiting. */
const WAKES_PER_YIELD = 16;
/** A long list of due runs is read less often: one of 50,000 once a second. */
const PAUSE_MILLISECONDS_PER_RUN = 0.02;

/**
 * The scheduler of a lone process. It wakes due runs as there is capacity, the workspaces in rotation; the rest stay due
 * on disk.
 */
export class Waker implements Scheduler {
  readonly #journal: Pick<Journal, 'due'>;
  readonly #onError: (error: unknown, runId?: string) => void;
  readonly #alarm = new Alarm(() => void this.#look());
  /** Absent before the start and after the close. */
  #host: RunHost | undefined;
  /** By owner, the longest due last. */
  #due = new Map<string, string[]>();
  #pausedUntil = 0;
  #isWaking = false;

  constructor(journal: Pick<Journal, 'due'>, onError: (error: unknown, runId?: string) => void) {
    this.#journal = journal;
    this.#onError = onError;
  }

  start(host: RunHost): Promise<void> {
    this.#host = host;
    return this.#look();
  }

  releaseRun(wakesAt: number | undefined): void {
    if (wakesAt !== undefined) this.#lookBy(wakesAt);
    if (this.#due.size > 0 && !this.#isWaking) void this.#wakeAll();
  }

  recoverRuns(): void {
    this.#lookBy(Date.now() + AFTER_FAILURE_MILLISECONDS);
  }

  createTimer(_name: string, ring: () => Promise<void>): Timer {
    return new Alarm(() => void ring());
  }

  async close(): Promise<void> {
    this.#host = undefined;
    this.#alarm.clear();
  }

  #lookBy(time: number): void {
    if (this.#host) this.#alarm.ringBy(Math.max(time, this.#pausedUntil));
  }

  async #look(): Promise<void> {
    try {
      const { runs, next } = await this.#journal.due(Date.now());
      this.#pausedUntil = Date.now() + Math.floor(runs.length * PAUSE_MILLISECONDS_PER_RUN);
      this.#due = new Map();
      for (const { id, owner } of runs.reverse())
        if (!this.#host?.holdsRun(id)) this.#due.getOrInsertComputed(owner, () => []).push(id);
      this.releaseRun(next);
    } catch (error) {
      this.#failed(error);
    }
  }

  #failed(error: unknown, runId?: string): void {
    if (this.#host) this.#onError(error, runId);
    this.recoverRuns();
  }

  async #wakeAll(): Promise<void> {
    this.#isWaking = true;
    let count = 0;
    for (let id = this.#takeNext(); id !== undefined; id = this.#takeNext()) {
      const woken = await this.#host?.wakeRun(id).catch((error) => this.#failed(error, id));
      if (woken === 'later') this.#lookBy(Date.now() + RETRY_MILLISECONDS);
      if (++count % WAKES_PER_YIELD === 0) await yieldToEventLoop();
    }
    this.#isWaking = false;
  }

  #takeNext(): string | undefined {
    for (const [owner, ids] of this.#due) {
      if (!this.#host?.hasCapacity(owner)) continue;
      this.#due.delete(owner);
      if (ids.length > 1) this.#due.set(owner, ids);
      return ids.pop();
    }
    return undefined;
  }
}
