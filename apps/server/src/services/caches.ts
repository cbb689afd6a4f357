import type { Cluster } from '@bridle/engine';

interface Cache {
  forget(): unknown;
}

/** What every process remembers of the database: keys, live versions, providers, budgets, disabled accounts. */
export class Caches {
  readonly #cluster: Cluster | undefined;
  readonly #members: readonly Cache[];

  constructor(cluster: Cluster | undefined, members: readonly Cache[]) {
    this.#cluster = cluster;
    this.#members = members;
    cluster?.on('forget', () => this.#forgetHere());
    // What fails to reload while the database is away is tried again when it is back.
    cluster?.onGap(() => void this.#forgetHere().catch(() => undefined));
  }

  /** To be called after a change to any of it. Resolves once every process that answers has forgotten. */
  async forget(): Promise<void> {
    await Promise.all([this.#forgetHere(), this.#cluster?.ask('forget', null)]);
  }

  async #forgetHere(): Promise<void> {
    await Promise.all(this.#members.map((cache) => cache.forget()));
  }
}
