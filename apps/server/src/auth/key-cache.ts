import { type Database, findKeyHolder, type KeyHolder, keyHash } from '@bridle/store';
import { PromiseCache } from '../services/promise-cache.ts';

/** Checks API keys without a query for each request. An unknown key is not remembered: the CLI may just have made it. */
export class KeyCache {
  readonly #database: Database;
  readonly #holders = new PromiseCache<KeyHolder | undefined>(10_000);

  constructor(database: Database) {
    this.#database = database;
  }

  holderOf(key: string): Promise<KeyHolder | undefined> {
    const digest = keyHash(key);
    return this.#holders.get(digest, () => findKeyHolder(this.#database, digest));
  }

  /** To be called once a key has been revoked. */
  forget(): void {
    this.#holders.clear();
  }
}
