import { createHmac } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import { newId } from '../ids.ts';
import { type Allowance, RATE_MILLISECONDS, type RateCounts, type Refusal } from '../rate-counts.ts';
import { deriveKey } from '../sealer.ts';
import type { Database } from '../tables.ts';
import { NOW } from './lease.ts';

/**
 * A key's counts are numbered, so the one that must have expired is found at once, however high the rate. One that
 * expires over a minute from now was made before the clock was set back.
 */
function roomIn(allowances: readonly Allowance[]): RawBuilder<unknown> {
  const asked = allowances.map(([key, most]) => sql`(${sql.lit(key)}, ${sql.lit(most)})`);
  return sql`
    room as (
      select key, most, coalesce(last, 0) + 1 as next, ${sql.raw(NOW)} as now
      from (values ${sql.join(asked)}) as asked (key, most)
      left join lateral (select number as last from rate_counts where key = asked.key order by number desc limit 1) _ on true),
    refusal as (
      select expires_at - now as milliseconds, most
      from room join rate_counts on rate_counts.key = room.key and number = next - most
      where expires_at - now between 1 and ${sql.lit(RATE_MILLISECONDS)}
      order by milliseconds desc limit 1)`;
}

/** A cluster's counts, by the database's clock. Keys hold addresses, so only their keyed digests are stored. */
export class PostgresRateCounts implements RateCounts {
  readonly #database: Database;
  readonly #digestKey: Buffer;

  constructor(database: Database, masterKey: string) {
    this.#database = database;
    this.#digestKey = deriveKey(masterKey, 'rates');
  }

  async check(group: string, allowances: readonly Allowance[]): Promise<Refusal | undefined> {
    const query = sql<Refusal>`with ${roomIn(this.#digests(group, allowances))} select * from refusal`;
    return (await query.execute(this.#database)).rows[0];
  }

  async count(group: string, allowances: readonly Allowance[]): Promise<Refusal | (() => Promise<void>)> {
    const digests = this.#digests(group, allowances);
    const keys = digests.map(([key]) => key);
    const id = sql.lit(newId('cnt'));
    const count = sql<Refusal>`
      with ${roomIn(digests)}, counted as (
        insert into rate_counts (key, number, id, expires_at)
        select key, next, ${id}, now + ${sql.lit(RATE_MILLISECONDS)} from room where not exists (select from refusal))
      select * from refusal`;
    const undo = sql`
      with undone as (
        delete from rate_counts where key in (${sql.join(keys.map((key) => sql.lit(key)))}) and id = ${id} returning *)
      update rate_counts set number = rate_counts.number - 1
      from undone where rate_counts.key = undone.key and rate_counts.number > undone.number`;
    return (await this.#exclusively(keys, count)) ?? (async () => void (await this.#exclusively(keys, undo)));
  }

  #digests(group: string, allowances: readonly Allowance[]): Allowance[] {
    const digest = (key: string): string =>
      createHmac('sha256', this.#digestKey).update(`${group}\n${key}`).digest('hex');
    return allowances.map(([key, most]) => [digest(key), most]);
  }

  /**
   * Gives a statement's first row. It is sent whole with its locks, which takes literals in place of parameters, so a
   * paused process holds nobody up. Counts are not worth a wait for the disk.
   */
  async #exclusively<Row>(keys: readonly string[], statement: RawBuilder<Row>): Promise<Row | undefined> {
    const locks = keys.toSorted().map((key) => sql`pg_advisory_xact_lock(hashtextextended(${sql.lit(key)}, 0))`);
    const query = sql<Row>`select set_config('synchronous_commit', 'off', true), ${sql.join(locks)}; ${statement}`;
    return (await query.execute(this.#database)).rows[0];
  }
}
