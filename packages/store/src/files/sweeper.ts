import type { FileKey, Place } from '@bridle/files';
import { type Compilable, sql } from 'kysely';
import { statementOf } from '../insert-rows.ts';
import type { Database } from '../tables.ts';
import type { Writer } from '../writer.ts';
import { afterGrace } from './holds.ts';

const BATCH_FILES = 100;
/** A run takes its files before it is stored. One that is not there after this long was lost in a crash. */
const UNSTORED_RUN_MILLISECONDS = 3_600_000;

type RemoveBytes = (key: FileKey & { place: Place }) => Promise<void>;

/** Removes the files that nothing holds. `files.check_at` is the queue. Only one may work at a time, in all processes. */
export class FileSweeper {
  readonly #database: Database;
  readonly #writer: Writer;
  readonly #removeBytes: RemoveBytes;

  constructor(database: Database, writer: Writer, removeBytes: RemoveBytes) {
    this.#database = database;
    this.#writer = writer;
    this.#removeBytes = removeBytes;
  }

  /** Has all of a workspace's files removed, whatever holds them. */
  async discardAll(owner: string): Promise<void> {
    const all = this.#database.updateTable('files').where('owner', '=', owner);
    await this.#commit([all.set({ state: 'removing', check_at: Date.now() })]);
  }

  /** Does a batch of those that are due, of one workspace or of any. False if there were none. */
  async sweep(owner?: string): Promise<boolean> {
    const database = this.#database;
    const now = Date.now();
    const due = await database
      .selectFrom('files')
      .select('id')
      .where('check_at', '<=', now)
      .$if(owner !== undefined, (query) => query.where(sql`owner || ''`, '=', owner))
      .limit(BATCH_FILES)
      .execute();
    if (due.length === 0) return false;
    const ids = due.map(({ id }) => id);
    await this.#commit(this.#judging(ids, now));
    const unheld = database.selectFrom('files').select(['id', 'owner', 'place', 'bytes']).where('id', 'in', ids);
    const files = await unheld.where('state', '=', 'removing').execute();
    const results = await Promise.allSettled(files.map((file) => this.#removeBytes(file)));
    const removals = files.flatMap(({ id, owner, bytes }, index): Compilable[] => {
      // So that a store which is away does not hold up the others.
      if (results[index]?.status === 'rejected')
        return [
          database
            .updateTable('files')
            .set({ check_at: now + UNSTORED_RUN_MILLISECONDS })
            .where('id', '=', id),
        ];
      return [
        database.deleteFrom('file_holds').where('file_id', '=', id),
        database.deleteFrom('files').where('id', '=', id),
        database
          .updateTable('file_totals')
          .set((column) => ({ bytes: column('bytes', '-', bytes) }))
          .where('owner', '=', owner),
      ];
    });
    if (removals.length > 0) await this.#commit(removals);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    return true;
  }

  #commit(queries: Compilable[]): Promise<void> {
    return this.#writer.commit(queries.map(statementOf));
  }

  /** Marks the files that have no holder, and sets the next check of the others. */
  #judging(ids: string[], now: number): Compilable[] {
    const database = this.#database;
    const isLoose = sql<boolean>`flow_id is null and not exists (select 1 from runs where runs.id = file_holds.holder)`;
    const holds = sql`select 1 from file_holds where file_id = files.id`;
    const stillDue = database.updateTable('files').where('id', 'in', ids).where('check_at', '<=', now);
    return [
      database
        .deleteFrom('file_holds')
        .where('file_id', 'in', ids)
        .where('created_at', '<', now - UNSTORED_RUN_MILLISECONDS)
        .where(isLoose),
      stillDue.set({ state: 'removing' }).where(sql<boolean>`not exists (${holds})`),
      stillDue
        .set({ check_at: sql`case when exists (${holds} and ${isLoose}) then ${sql.lit(afterGrace())} end` })
        .where('state', '<>', 'removing'),
    ];
  }
}
