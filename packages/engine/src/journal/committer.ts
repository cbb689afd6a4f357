import { BridleError, toBridleError } from '@bridle/flow';
import type { Cluster } from '../cluster/cluster.ts';
import type { Journal, JournalEntry } from './journal.ts';
import type { JournalObserver } from './observer.ts';

/** One run's side of a commit. */
export interface Committable {
  /** Hands over what is not stored yet. */
  takeEntry(holder: string | undefined): JournalEntry | undefined;
  markStored(): void;
  markRefused(error: BridleError): void;
}

interface CommitServices {
  journal: Journal;
  cluster: Cluster;
  observer: JournalObserver;
  onError(error: unknown, runId: string): void;
}

type Batch = { run: Committable; entry: JournalEntry }[];

/** Checked this often, for events at least this old, so that none waits more than 50 ms. */
const TICK_MILLISECONDS = 20;
/** A commit is copied several times on its way to the disk, so the runs past this size wait for the next. */
const BATCH_CHARACTERS = 8 * 1024 * 1024;

/**
 * Lets concurrent runs share commits. A run that nobody waits for is left out until it is a tick old, so that a short
 * run is usually written once, whole.
 */
export class Committer {
  readonly #services: CommitServices;
  #urgent = new Set<Committable>();
  #fresh = new Set<Committable>();
  #aging = new Set<Committable>();
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;

  constructor(services: CommitServices) {
    this.#services = services;
  }

  /** Commits a run's events within 50 ms. */
  commitSoon(run: Committable): void {
    this.#fresh.add(run);
    this.#timer ??= setTimeout(() => this.#tick(), TICK_MILLISECONDS);
  }

  /** Commits a run's events once the event loop is free, with those of every other run that asks by then. */
  commitNow(run: Committable): void {
    this.#urgent.add(run);
    this.#fresh.delete(run);
    this.#aging.delete(run);
    this.#schedule();
  }

  /** Resolves once all that runs have recorded so far is stored, or refused. */
  async commitAll(): Promise<void> {
    for (const run of [...this.#aging, ...this.#fresh]) this.commitNow(run);
    // The first marker is taken with the last of them, and the second only after that commit.
    await this.#reachMarker();
    await this.#reachMarker();
  }

  #reachMarker(): Promise<void> {
    return new Promise((resolve) =>
      this.commitNow({ takeEntry: () => void resolve(), markStored() {}, markRefused() {} }),
    );
  }

  #tick(): void {
    for (const run of this.#aging) this.commitNow(run);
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
    const batch: Batch = [];
    const urgent = this.#urgent;
    this.#urgent = new Set();
    let characters = 0;
    for (const run of urgent) {
      if (characters > BATCH_CHARACTERS) {
        this.#urgent.add(run);
        continue;
      }
      const entry = run.takeEntry(this.#services.cluster.self);
      if (!entry) continue;
      batch.push({ run, entry });
      for (const { length } of entry.events) characters += length;
    }
    if (batch.length > 0) await this.#store(batch);
    this.#isBusy = false;
    this.#schedule();
  }

  async #store(batch: Batch): Promise<void> {
    const { journal, cluster, observer } = this.#services;
    const start = performance.now();
    try {
      cluster.assertLease();
      await journal.commit(batch.map(({ entry }) => entry));
      // The process may have been paused since. Its runs must hear of that before they begin a write.
      cluster.assertLease();
    } catch (cause) {
      const { code } = toBridleError(cause);
      observer.committed(performance.now() - start, code);
      if (code === 'storage_unavailable' || batch.length === 1) return this.#refuse(batch, code, cause);
      // One run's entry must not fail the others'.
      await this.#store(batch.slice(0, batch.length >> 1));
      return this.#store(batch.slice(batch.length >> 1));
    }
    observer.committed(performance.now() - start, undefined);
    for (const { run } of batch) run.markStored();
  }

  #refuse(batch: Batch, code: string, cause: unknown): void {
    if (code !== 'conflict') for (const { entry } of batch) this.#services.onError(cause, entry.header.id);
    const detail = 'The run could not be stored. Try again shortly, with the same Idempotency-Key if you sent one.';
    const options = { cause, retryable: false, retryAfter: 5 };
    const error = new BridleError(code === 'conflict' ? code : 'storage_unavailable', detail, options);
    for (const { run } of batch) run.markRefused(error);
  }
}
