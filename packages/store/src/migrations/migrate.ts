import { BridleError } from '@bridle/flow';
import { type Migration, Migrator } from 'kysely/migration';
import type { Database } from '../tables.ts';
import type { ColumnTypes } from './column-types.ts';
import * as steps from './steps.ts';

function newerDatabase(): BridleError {
  return new BridleError('newer_database', 'This database was written by a newer Bridle. Upgrade to open it.');
}

export function assertKnownMigrations(applied: readonly string[]): void {
  if (!applied.every((name) => name in steps)) throw newerDatabase();
}

/** Brings a database up to date in one transaction, so that neither a crash nor a second process finds it half made. */
export async function migrate(database: Database, types: ColumnTypes): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(steps).map(([name, step]): [string, Migration] => [name, { up: (db) => step(db, types) }]),
  );
  const migrator = new Migrator({ db: database, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) throw newerDatabase();
  if (error) throw error;
}
