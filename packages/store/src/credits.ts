import { BridleError } from '@bridle/flow';
import type { Credits } from '@bridle/tools';
import { notFound } from './owned/owned.ts';
import type { Database } from './tables.ts';

/**
 * Reservations for the one process that serves a SQLite folder. An account's balance is read once; after that, what
 * is available is the stored balance less the charges on their way to the journal.
 */
export class LocalCredits implements Credits {
  readonly #database: Database;
  readonly #available = new Map<string, number>();

  constructor(database: Database) {
    this.#database = database;
  }

  async reserve(owner: string, amount: number): Promise<boolean> {
    if (!this.#available.has(owner)) {
      const query = this.#database.selectFrom('owners').select('balance').where('id', '=', owner);
      const { balance } = (await query.executeTakeFirst()) ?? notFound('account', owner);
      this.#available.getOrInsert(owner, balance ?? Number.POSITIVE_INFINITY);
    }
    const left = (this.#available.get(owner) ?? 0) - amount;
    if (left >= 0) this.#available.set(owner, left);
    return left >= 0;
  }

  /** Adds to a balance, and gives the new one. */
  async grant(owner: string, amount: number): Promise<number> {
    // Read first, or a reading after the update would count the grant twice.
    await this.reserve(owner, 0);
    const { balance } = await this.#database
      .updateTable('owners')
      .set((column) => ({ balance: column('balance', '+', amount) }))
      .where('id', '=', owner)
      .returning('balance')
      .executeTakeFirstOrThrow();
    if (balance === null) throw new BridleError('invalid_request', 'This account has no cap, so it needs no credits.');
    this.release(owner, amount);
    return balance;
  }

  release(owner: string, amount: number): void {
    const available = this.#available.get(owner);
    if (available !== undefined) this.#available.set(owner, available + amount);
  }
}
