import { hash } from 'node:crypto';
import type { UpdateQueryBuilder, UpdateResult } from 'kysely';
import type { Sealer } from '../sealer.ts';
import type { Database, Tables } from '../tables.ts';

export interface SecondFactor {
  /** In base32. */
  secret: string;
  confirmed: boolean;
  failures: number;
}

/** Whether the account had one in force. It needs no master key, so that a command can do it. Needs a transaction. */
export async function removeSecondFactor(database: Database, userId: string): Promise<boolean> {
  await database.deleteFrom('recovery_codes').where('user_id', '=', userId).execute();
  const factor = database.deleteFrom('second_factors').where('user_id', '=', userId);
  return (await factor.returning('confirmed').executeTakeFirst())?.confirmed === 1;
}

/** Accounts' TOTP secrets and recovery codes. What is used up is used up by one statement, so only one request gets it. */
export class SecondFactors {
  readonly #database: Database;
  readonly #sealer: Sealer;

  constructor(database: Database, sealer: Sealer) {
    this.#database = database;
    this.#sealer = sealer;
  }

  async find(userId: string): Promise<SecondFactor | undefined> {
    const factors = this.#database.selectFrom('second_factors').selectAll();
    const row = await factors.where('user_id', '=', userId).executeTakeFirst();
    if (!row) return undefined;
    const secret = this.#sealer.open(row.sealed_secret, ['second_factors', userId]);
    return { secret, confirmed: row.confirmed === 1, failures: row.failures };
  }

  /** Stores a secret that is yet to be confirmed. False if one is in force. */
  async begin(userId: string, secret: string): Promise<boolean> {
    const sealed = { sealed_secret: this.#sealer.seal(secret, ['second_factors', userId]) };
    const stored = await this.#database
      .insertInto('second_factors')
      .values({ user_id: userId, ...sealed })
      .onConflict((conflict) =>
        conflict.column('user_id').doUpdateSet(sealed).where('second_factors.confirmed', '=', 0),
      )
      .returning('user_id')
      .executeTakeFirst();
    return stored !== undefined;
  }

  /** Accepts a time step, which also confirms the secret. False if that step or a later one was used. */
  async useStep(userId: string, step: number): Promise<boolean> {
    const unused = this.#update(userId).where('last_step', '<', step);
    return (await unused.set({ last_step: step, confirmed: 1, failures: 0 }).executeTakeFirst()).numUpdatedRows > 0;
  }

  /** Gives the number of wrong codes in a row. */
  async countFailure(userId: string): Promise<number> {
    const counted = this.#update(userId).set((is) => ({ failures: is('failures', '+', 1) }));
    return (await counted.returning('failures').executeTakeFirst())?.failures ?? 0;
  }

  /** The codes are random and long, so a plain digest hides them. Needs a transaction. */
  async replaceRecoveryCodes(userId: string, codes: string[]): Promise<void> {
    await this.#database.deleteFrom('recovery_codes').where('user_id', '=', userId).execute();
    const rows = codes.map((code) => ({ user_id: userId, hash: hash('sha256', code) }));
    await this.#database.insertInto('recovery_codes').values(rows).execute();
  }

  async useRecoveryCode(userId: string, code: string): Promise<boolean> {
    const codes = this.#database.deleteFrom('recovery_codes').where('user_id', '=', userId);
    if (!(await codes.where('hash', '=', hash('sha256', code)).executeTakeFirst()).numDeletedRows) return false;
    await this.#update(userId).set({ failures: 0 }).execute();
    return true;
  }

  async recoveryCodesLeft(userId: string): Promise<number> {
    return (await this.#database.selectFrom('recovery_codes').select('hash').where('user_id', '=', userId).execute())
      .length;
  }

  #update(userId: string): UpdateQueryBuilder<Tables, 'second_factors', 'second_factors', UpdateResult> {
    return this.#database.updateTable('second_factors').where('user_id', '=', userId);
  }
}
