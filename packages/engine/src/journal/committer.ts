import { BridleError } from '@bridle/flow';
import type { Journal, JournalEntry } from './journal.ts';

/** One run's side of a commit. */
export interface Committable {
  /** Hands over what is not stored yet. */
  take(): JournalEntry | undefined;
  stored(): void;
  lost(error: BridleError): void;
}

/** Checked this often, for events at least this old, so that none waits more than 50 ms. */
const TICK_MILLISECONDS = 20;

/**
 * Lets concurrent runs share commits. A run that nobody waits for is left out until it is a tick old, so that a short
 * run is usually written once, whole.
 */
export class Committer {
  readonly #journal: Journal;
  readonly #onFailure: (cause: unknown) => void;
  #urgent = new Set<Committable>();
  #fresh = new Set<Committable>();
  #aging = new Set<Committable>();
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;

  constructor(journal: Journal, onFailure: (cause: unknown) => void) {
    this.#journal = journal;
    this.#onFailure = onFailure;
  }

  /** Commits a run's events within 50 ms. */
  later(run: Committable): void {
    this.#fresh.add(run);
    this.#timer ??= setTimeout(() => this.#tick(), TICK_MILLISECONDS);
  }

  /** Commits a run's events after this turn of the event loop, with those of every other run that asks by then. */
  now(run: Committable): void {
    this.#urgent.add(run);
    this.#fresh.delete(run);
    this.#aging.delete(run);
    this.#schedule();
  }

  #tick(): void {
    for (const run of this.#aging) this.now(run);
    this.#aging = this.#fresh;
    this.#fresh = new Set();
    this.#timer = this.#aging.size > 0 ? setTimeout(() => this.#tick(), TICK_MILLISECONDS) : undefined;
  }

  #schedule(): void {
    if (this.#isBusy || this.#urgent.size === 0) return;
    this.#isBusy = true;
    setImmediate(() => void this.#commit());
  }

  async #commit(): Promise<void> {
    const batch = new Map<Committable, JournalEntry>();
    for (const run of this.#urgent) {
      const entry = run.take();
      if (entry) batch.set(run, entry);
    }
    this.#urgent = new Set();
    try {
      if (batch.size > 0) await this.#journal.commit([...batch.values()]);
      for (const run of batch.keys()) run.stored();
    } catch (cause) {
      this.#onFailure(cause);
      const detail = 'The run could not be stored. Try again shortly, with the same Idempotency-Key if you sent one.';
      const error = new BridleError('storage_unavailable', detail, { cause, retryable: false, retryAfter: 5 });
      for (const run of batch.keys()) run.lost(error);
    }
    this.#isBusy = false;
    this.#schedule();
  }
}
