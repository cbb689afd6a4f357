import type { Cluster, Scheduler } from '@bridle/engine';
import { BridleError } from '@bridle/flow';
import { PostgresAdapter } from 'kysely';
import type { Writer } from './journal.ts';
import type { InstallationKeys } from './master-key.ts';
import type { RateCounts } from './rate-counts.ts';
import { assertNothingToMove, existingDatabase } from './sqlite/existing.ts';
import { openSqlite } from './sqlite/sqlite.ts';
import { sqliteStorage } from './sqlite/storage.ts';
import type { Database } from './tables.ts';

/** Where an installation is: in PostgreSQL if there is a URL, else in the data folder. */
export interface StoragePlace {
  folder: string;
  databaseUrl?: string | undefined;
}

/** What differs between the databases, for a process that executes runs. */
export interface Storage extends InstallationKeys {
  database: Database;
  writer: Writer;
  cluster: Cluster;
  scheduler: Scheduler;
  rateCounts: RateCounts;
}

export interface StorageOptions {
  /** Without it, the data folder's. */
  masterKey: string | undefined;
  leaseSeconds: number;
  onError(error: unknown, runId?: string): void;
}

/** Opens the database, migrating it as needed, whether or not a server is using it. */
export async function openDatabase({ folder, databaseUrl }: StoragePlace): Promise<Database> {
  if (!databaseUrl) return openSqlite(folder);
  return (await import('./postgres/postgres.ts')).openPostgres(databaseUrl, ({ hasAccount }) => {
    if (!hasAccount) assertNothingToMove(folder);
  });
}

/** The same for an installation that must exist. In a mistaken place it creates nothing. */
export async function openExistingDatabase({ folder, databaseUrl }: StoragePlace): Promise<Database> {
  if (!databaseUrl) {
    existingDatabase(folder);
    return openSqlite(folder);
  }
  return (await import('./postgres/postgres.ts')).openPostgres(databaseUrl, ({ hasAccount, hasKey }) => {
    if (hasAccount || hasKey) return;
    const detail =
      'The database at BRIDLE_DATABASE_URL is empty. Correct or unset that, or fill it with "bridle migrate" or pg_restore.';
    throw new BridleError('not_found', detail);
  });
}

/** `resources` takes what must be closed afterwards. */
export async function openStorage(
  resources: AsyncDisposableStack,
  { folder, databaseUrl }: StoragePlace,
  options: StorageOptions,
): Promise<Storage> {
  if (!databaseUrl) return sqliteStorage(resources, folder, options);
  const database = resources.adopt(await openDatabase({ folder, databaseUrl }), (opened) => opened.destroy());
  return (await import('./postgres/storage.ts')).postgresStorage(resources, database, folder, databaseUrl, options);
}

export function isPostgres(database: Database): boolean {
  return database.getExecutor().adapter instanceof PostgresAdapter;
}
