import { BridleError } from '@bridle/flow';
import { PostgresAdapter } from 'kysely';
import { assertNothingToMove, existingDatabase } from './sqlite/existing.ts';
import { openSqlite } from './sqlite/sqlite.ts';
import { sqliteStorage } from './sqlite/storage.ts';
import type { Storage, StorageOptions, StoragePlace } from './storage.ts';
import type { Database } from './tables.ts';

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
