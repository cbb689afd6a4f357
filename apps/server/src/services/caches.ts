import type { Cluster } from '@bridle/engine';

/** `frozen` is for an erasure, the one thing that changes a frozen definition. */
export interface Forgetting {
  frozen: boolean;
}

interface Cache {
  forget(what: Forgetting): unknown;
}

/** What every process remembers of the database: keys, live versions, providers, budgets, disabled accounts. */
export class Caches {
  readonly #cluster: Cluster | undefined;
  readonly #members: readonly Cache[];

  constructor(cluster: Cluster | undefined, members: readonly Cache[]) {
    this.#cluster = cluster;
    this.#members = members;
    cluster?.on<Forgetting>('forget', (what) => this.#forgetHere(what));
    // What fails to reload while the database is away is tried again when it is back.
    cluster?.onGap(() => void this.#forgetHere({ frozen: true }).catch(() => undefined));
  }

  /** To be called after a change to any of it. Resolves once every process that answers has forgotten. */
  async forget(what: Forgetting = { frozen: false }): Promise<void> {
    await Promise.all([this.#forgetHere(what), this.#cluster?.ask('forget', what)]);
  }

  async #forgetHere(what: Forgetting): Promise<void> {
    await Promise.all(this.#members.map((cache) => cache.forget(what)));
  }
}
