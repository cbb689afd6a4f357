import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { migrate } from '../migrations/migrate.ts';
import { storageError } from '../storage-errors.ts';
import type { Database, Tables } from '../tables.ts';
import { changeReference } from './change-reference.ts';
import { cachedPrepare, connect } from './connection.ts';
import { assertNotMoved } from './moved.ts';
import { checkVersion } from './version.ts';

/** SQLite can roll a schema change back, though Kysely assumes that it cannot. */
class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

function inOurTerms<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw storageError(error);
  }
}

function reportingOutages(statement: SqliteStatement): SqliteStatement {
  return {
    reader: statement.reader,
    all: (parameters) => inOurTerms(() => statement.all(parameters)),
    run: (parameters) => inOurTerms(() => statement.run(parameters)),
    iterate: (parameters) => statement.iterate(parameters),
  };
}

/** Opens the database in a data folder, creating and migrating it as needed. Once moved, only a move to that place opens it. */
export async function openSqlite(folder: string, movingTo?: string): Promise<Database> {
  assertNotMoved(folder, movingTo);
  const connection = connect(folder, checkVersion);
  const prepare = cachedPrepare(connection);
  const forKysely: SqliteDatabase = {
    close: () => connection.close(),
    get inTransaction(): boolean {
      return connection.inTransaction;
    },
    // A plain "begin" fails, instead of waiting, if another connection writes before this one does.
    prepare: (text) => reportingOutages(prepare(text === 'begin' ? 'begin immediate' : text)),
  };
  const database = new Kysely<Tables>({ dialect: new Dialect({ database: forKysely }) });
  await migrate(database, {
    serial: 'integer',
    date: 'date',
    boolean: 'integer',
    bytes: 'blob',
    storedByKey: 'without rowid',
    changeReference,
  });
  return database;
}
