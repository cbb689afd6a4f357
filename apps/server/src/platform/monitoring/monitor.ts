import type { Cluster, JournalObserver, JournalReader, ObservedRun } from '@bridle/engine';
import type { Vitals } from '@bridle/store';
import { Readiness } from './readiness.ts';

/** Hands what the engine stores to all that read it. */
export class Monitor implements JournalObserver {
  /** Hears of each commit, and of its error's code if it failed. */
  onCommit: JournalObserver['committed'] | undefined;
  readonly readiness: Readiness;
  readonly #readers: JournalReader[] = [];
  readonly #onError: (error: unknown, runId?: string) => void;

  constructor(vitals: Vitals, cluster: Cluster, onError: (error: unknown, runId?: string) => void) {
    this.readiness = new Readiness(vitals, cluster);
    this.#onError = onError;
  }

  addReader(reader: JournalReader): void {
    this.#readers.push(reader);
  }

  stored(run: ObservedRun, stored: Parameters<JournalReader>[1]): void {
    for (const read of this.#readers) {
      try {
        read(run, stored);
      } catch (error) {
        this.#onError(error, run.header.id);
      }
    }
  }

  committed(milliseconds: number, failure: string | undefined): void {
    // Another process was quicker, which says nothing of the database's health.
    if (failure === 'conflict') return;
    this.onCommit?.(milliseconds, failure);
    this.readiness.committed(failure);
  }
}
