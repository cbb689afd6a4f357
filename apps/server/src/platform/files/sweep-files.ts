import { FileSweeper } from '@bridle/store';
import type { Job } from '../jobs/jobs.ts';
import { defineService, type Services } from '../services.ts';

/** Removing a run makes its files due, and tells nobody. */
const PERIOD_MILLISECONDS = 10 * 60_000;

/** Removes the files that nothing holds any more. */
class FileSweeping implements Job {
  readonly #sweeper: FileSweeper;
  readonly #cluster: Services['cluster'];
  /** So that running the other jobs costs no query. */
  #idleUntil = 0;

  constructor({ store, files, cluster }: Services) {
    this.#sweeper = new FileSweeper(store.database, store.writer, async (file) =>
      files.storeAt(file.place).remove(file),
    );
    this.#cluster = cluster;
  }

  async runDue(): Promise<number> {
    const wait = this.#idleUntil - Date.now();
    if (wait > 0 && wait <= PERIOD_MILLISECONDS) return this.#idleUntil;
    if (await this.#sweep()) return Date.now();
    this.#idleUntil = Date.now() + PERIOD_MILLISECONDS;
    return this.#idleUntil;
  }

  /** Does all that is due of one workspace, for an erasure that must be whole when it is answered. */
  async sweepNow(owner: string): Promise<void> {
    while (await this.#sweep(owner));
  }

  async removeAll(owner: string): Promise<void> {
    await this.#sweeper.discardAll(owner);
    await this.sweepNow(owner);
  }

  #sweep(owner?: string): Promise<boolean> {
    return this.#cluster.exclusively('files', () => this.#sweeper.sweep(owner));
  }
}

export const fileSweeping = defineService((services) => new FileSweeping(services));
