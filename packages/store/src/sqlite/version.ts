import type Sqlite from 'better-sqlite3';
import { assertKnownMigrations } from '../migrations/migrate.ts';

/** Whether the file has Bridle's tables. Only reads, and refuses those of a newer version. */
export function checkVersion(connection: Sqlite.Database): boolean {
  if (!connection.prepare("select 1 from sqlite_schema where name = 'kysely_migration'").get()) return false;
  assertKnownMigrations(connection.prepare<[], string>('select name from kysely_migration').pluck().all());
  return true;
}
