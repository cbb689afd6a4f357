import type { Credits } from '@bridle/engine';
import { BridleError } from '@bridle/flow';
import { notFound } from './owned/owned.ts';
import type { Database } from './tables.ts';

/**
 * Reservations, while no other process charges the account. Its balance is read once; after that, what
 * is available is the stored balance less the charges on their way to the journal.
 */
export class LocalCredits implements Credits {
  readonly #database: Database;
  readonly #available = new Map<string, number>();

  constructor(database: Database) {
    this.#database = database;
  }

  async isCapped(owner: string): Promise<boolean> {
    if (!this.#available.has(owner)) {
      const query = this.#database.selectFrom('owners').select('balance').where('id', '=', owner);
      const { balance } = (await query.executeTakeFirst()) ?? notFound('account', owner);
      this.#available.getOrInsert(owner, balance ?? Number.POSITIVE_INFINITY);
    }
    return this.#available.get(owner) !== Number.POSITIVE_INFINITY;
  }

  async reserve(owner: string, amount: number): Promise<boolean> {
    if (!this.#available.has(owner)) await this.isCapped(owner);
    const left = (this.#available.get(owner) ?? 0) - amount;
    if (left >= 0) this.#available.set(owner, left);
    return left >= 0;
  }

  /** Adds to a balance. `alongside` stores what else belongs to the grant, in its transaction. */
  async grant(
    owner: string,
    amount: number,
    alongside: (transaction: Database, balance: number) => Promise<void>,
  ): Promise<number> {
    // Read first, or a reading after the update would count the grant twice.
    await this.isCapped(owner);
    const granted = await this.#database.transaction().execute(async (transaction) => {
      const { balance } = await transaction
        .updateTable('owners')
        .set((column) => ({ balance: column('balance', '+', amount) }))
        .where('id', '=', owner)
        .returning('balance')
        .executeTakeFirstOrThrow();
      if (balance === null)
        throw new BridleError('invalid_request', 'This account has no cap, so it needs no credits.');
      await alongside(transaction, balance);
      return balance;
    });
    this.release(owner, amount);
    return granted;
  }

  release(owner: string, amount: number): void {
    const available = this.#available.get(owner);
    if (available !== undefined) this.#available.set(owner, available + amount);
  }
}
