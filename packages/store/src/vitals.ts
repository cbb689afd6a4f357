import { sql } from 'kysely';
import { newId } from './ids.ts';
import { statementOf } from './insert-rows.ts';
import type { Database } from './tables.ts';
import type { Writer } from './writer.ts';

/** More than the free room in any page, so that a full database refuses it. */
const TRIAL_CHARACTERS = 64 * 1024;

/** What readiness and the metrics ask of the database. */
export class Vitals {
  readonly #database: Database;
  readonly #writer: Writer;

  constructor(database: Database, writer: Writer) {
    this.#database = database;
    this.#writer = writer;
  }

  async tryRead(): Promise<void> {
    await this.#database.selectFrom('settings').select('name').limit(1).execute();
  }

  /** Commits, by the journal's way to the disk, a row and its deletion. */
  tryWrite(): Promise<void> {
    const name = newId('trial');
    const queries = [
      this.#database.insertInto('settings').values({ name, sealed_value: '0'.repeat(TRIAL_CHARACTERS) }),
      this.#database.deleteFrom('settings').where('name', '=', name),
    ];
    return this.#writer.commit(queries.map(statementOf));
  }

  /** The runs that wait for a person or a time, and those that could go on and name no process. */
  async countRuns(now: number): Promise<{ waiting: number; due: number }> {
    const runs = this.#database.selectFrom('runs').select(({ fn }) => fn.countAll<number>().as('count'));
    const waiting = await runs
      // These two let it seek in the index of unsuccessful runs, however many have failed.
      .where('owner', 'in', this.#database.selectFrom('owners').select('id'))
      .where('status', '<>', sql.lit('succeeded'))
      .where('status', '=', 'waiting')
      .executeTakeFirstOrThrow();
    const due = await runs.where('wakes_at', '<=', now).where('holder', 'is', null).executeTakeFirstOrThrow();
    return { waiting: waiting.count, due: due.count };
  }
}
