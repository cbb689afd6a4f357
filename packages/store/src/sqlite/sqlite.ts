import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely';
import { migrate } from '../migrations/migrate.ts';
import type { Database, Tables } from '../tables.ts';
import { cachedPrepare, connect } from './connection.ts';

/** SQLite can roll a schema change back, though Kysely assumes that it cannot. */
class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** Opens the database in a data folder, creating and migrating it as needed. */
export async function openSqlite(folder: string): Promise<Database> {
  const connection = connect(folder);
  const prepare = cachedPrepare(connection);
  const forKysely: SqliteDatabase = {
    close: () => connection.close(),
    get inTransaction(): boolean {
      return connection.inTransaction;
    },
    // A plain "begin" fails, instead of waiting, if another connection writes before this one does.
    prepare: (text) => prepare(text === 'begin' ? 'begin immediate' : text),
  };
  const database = new Kysely<Tables>({ dialect: new Dialect({ database: forKysely }) });
  await migrate(database, { serial: 'integer', date: 'date', boolean: 'integer' });
  return database;
}
