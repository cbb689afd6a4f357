import type { Cluster, JournalObserver, JournalReader, ObservedRun } from '@bridle/engine';
import type { Vitals } from '@bridle/store';
import { Tally } from './metrics/tally.ts';
import { Readiness } from './readiness.ts';

/** Hands what the engine stores to all that read it. */
export class Monitor implements JournalObserver {
  readonly tally = new Tally();
  readonly readiness: Readiness;
  readonly cluster: Cluster;
  readonly #readers: JournalReader[] = [this.tally.read];
  readonly #onError: (error: unknown, runId?: string) => void;

  constructor(vitals: Vitals, cluster: Cluster, onError: (error: unknown, runId?: string) => void) {
    this.readiness = new Readiness(vitals, cluster);
    this.cluster = cluster;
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
    this.tally.committed(milliseconds, failure);
    this.readiness.committed(failure);
  }
}
