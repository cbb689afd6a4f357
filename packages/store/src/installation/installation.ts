import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { BridleError } from '@bridle/flow';
import { type Kysely, sql } from 'kysely';
import { isPostgres, openExistingDatabase } from '../open-storage.ts';
import { NOW } from '../postgres/lease.ts';
import { existingDatabase } from '../sqlite/existing.ts';
import { lockFolder } from '../sqlite/lock-folder.ts';
import type { StoragePlace } from '../storage.ts';
import type { Database } from '../tables.ts';

export type Row = Record<string, unknown>;

/** Hears what is being done, for a person who waits. */
export type OnProgress = (doing: string) => void;

export interface Installation extends StoragePlace {
  /** Without it, the data folder's. */
  masterKey: string | undefined;
}

/** PostgreSQL takes a moment to notice that a connection was closed. */
const LOOKS = 20;
const LOOK_MILLISECONDS = 100;

/** Lets progress be drawn and Ctrl-C be heard. SQLite's answers alone never yield to the event loop. */
export function breathe(): Promise<void> {
  return setImmediate();
}

/** For work on tables whose names come from the schema. */
export function untyped(database: Database): Kysely<Record<string, Row>> {
  return database as unknown as Kysely<Record<string, Row>>;
}

/** Keeps servers off a data folder until `resources` is disposed of. */
export function claimFolder(resources: AsyncDisposableStack, folder: string): void {
  resources.defer(lockFolder(folder, `A Bridle server is using ${folder}. Stop it first.`));
}

/** Does `work` in one transaction, while no server or worker runs. The database stays open with `resources`. */
export async function whileStopped<Result>(
  resources: AsyncDisposableStack,
  place: StoragePlace,
  work: (transaction: Database) => Promise<Result>,
): Promise<{ database: Database; result: Result }> {
  if (!place.databaseUrl) {
    existingDatabase(place.folder);
    claimFolder(resources, place.folder);
  }
  const database = resources.adopt(await openExistingDatabase(place), (opened) => opened.destroy());
  // Only then does SQLite empty a table by zeroing all its pages.
  if (!isPostgres(database)) await sql`pragma foreign_keys = off`.execute(database);
  // A first look without the transaction's lock, for which running servers would have to wait.
  else await assertNoProcess(database);
  const result = await database.transaction().execute(async (transaction) => {
    if (isPostgres(database)) await assertNoProcess(transaction, 1);
    return work(transaction);
  });
  return { database, result };
}

/** Refuses a PostgreSQL database that is being served. A process that is paused has no lease, but still has its connections. */
export async function assertNoProcess(database: Database, looks: number = LOOKS): Promise<void> {
  const others = sql`
    select 1 from processes where expires_at > ${sql.raw(NOW)} union all
    select 1 from pg_stat_activity
    where datname = current_database() and application_name = 'bridle' and pid <> pg_backend_pid()`;
  for (let look = 1; (await others.execute(database)).rows.length > 0; look++) {
    if (look === looks) {
      const detail =
        'A Bridle server or worker is using this database. Stop them all first. One that was killed counts until its lease ends.';
      throw new BridleError('database_in_use', detail);
    }
    await sleep(LOOK_MILLISECONDS);
  }
}
