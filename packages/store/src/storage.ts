import type { Cluster, Scheduler } from '@bridle/engine';
import { PostgresAdapter } from 'kysely';
import type { Writer } from './journal.ts';
import type { InstallationKeys } from './master-key.ts';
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
  cluster: Cluster | undefined;
  scheduler: Scheduler;
}

export interface StorageOptions {
  /** Without it, the data folder's. */
  masterKey: string | undefined;
  leaseSeconds: number;
  onError(error: unknown, runId?: string): void;
}

/** Opens the database, migrating it as needed, whether or not a server is using it. */
export async function openDatabase({ folder, databaseUrl }: StoragePlace): Promise<Database> {
  return databaseUrl ? (await import('./postgres/postgres.ts')).openPostgres(databaseUrl) : openSqlite(folder);
}

/** `resources` takes what must be closed afterwards. */
export async function openStorage(
  resources: AsyncDisposableStack,
  { folder, databaseUrl }: StoragePlace,
  options: StorageOptions,
): Promise<Storage> {
  return databaseUrl
    ? (await import('./postgres/storage.ts')).postgresStorage(resources, folder, databaseUrl, options)
    : sqliteStorage(resources, folder, options);
}

export function isPostgres(database: Database): boolean {
  return database.getExecutor().adapter instanceof PostgresAdapter;
}
