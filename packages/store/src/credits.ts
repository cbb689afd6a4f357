import type { Credits } from '@bridle/engine';
import { notFound } from './owned/owned.ts';
import type { Database } from './tables.ts';

interface Totals {
  /** The most that may be spent in all. Infinite for no cap. */
  cap: number;
  spent: number;
}

/**
 * Reservations, while no other process charges the workspace. What it has spent is read once, and counted here from then
 * on, with the charges on their way to the journal. So its cap can change while they are.
 */
export class LocalCredits implements Credits {
  readonly #database: Database;
  readonly #totals = new Map<string, Totals>();

  constructor(database: Database) {
    this.#database = database;
  }

  async isCapped(owner: string): Promise<boolean> {
    return (await this.#load(owner)).cap !== Number.POSITIVE_INFINITY;
  }

  async reserve(owner: string, amount: number): Promise<boolean> {
    const totals = this.#totals.get(owner) ?? (await this.#load(owner));
    const fits = totals.spent + amount <= totals.cap;
    if (fits) totals.spent += amount;
    return fits;
  }

  release(owner: string, amount: number): void {
    const totals = this.#totals.get(owner);
    if (totals) totals.spent -= amount;
  }

  /** To be called after a change of the stored balance that was no charge. */
  async reloadCap(owner: string): Promise<void> {
    const totals = await this.#load(owner);
    totals.cap = (await this.#read(owner)).cap;
  }

  async #load(owner: string): Promise<Totals> {
    return this.#totals.get(owner) ?? this.#totals.getOrInsert(owner, await this.#read(owner));
  }

  async #read(owner: string): Promise<Totals> {
    const query = this.#database.selectFrom('owners').select(['balance', 'spent']).where('id', '=', owner);
    const { balance, spent } = (await query.executeTakeFirst()) ?? notFound('workspace', owner);
    return { cap: spent + (balance ?? Number.POSITIVE_INFINITY), spent };
  }
}
