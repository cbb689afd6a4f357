import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { migrate } from './migrations/migrate.ts';
import type { Database, Tables } from './tables.ts';

const CACHED_STATEMENTS = 400;

function openPrivately(folder: string, name: string, options: Sqlite.Options): Sqlite.Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, name);
  try {
    // SQLite gives its side files the mode of this one. Only a new file is opened: closing one drops its locks.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return new Sqlite(path, options);
}

/** Kysely prepares each query anew, and begins a transaction in a way that fails if the CLI writes in between. */
function forKysely(connection: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    get inTransaction(): boolean {
      return connection.inTransaction;
    },
    prepare(text) {
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      return statements.getOrInsertComputed(text, () =>
        connection.prepare(text === 'begin' ? 'begin immediate' : text),
      );
    },
  };
}

/** SQLite can roll a schema change back, though Kysely assumes that it cannot. */
class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** Opens the database in a data folder, creating and migrating it as needed. A commit is on disk when it returns. */
export async function openSqlite(folder: string): Promise<Database> {
  const connection = openPrivately(folder, 'bridle.db', { timeout: 10_000 });
  connection.pragma('auto_vacuum = INCREMENTAL');
  connection.pragma('journal_mode = WAL');
  connection.pragma('synchronous = FULL');
  const database = new Kysely<Tables>({ dialect: new Dialect({ database: forKysely(connection) }) });
  await migrate(database, { serial: 'integer', date: 'date', boolean: 'integer' });
  return database;
}

/**
 * Claims a data folder for one server, and returns the way to give it up. Two servers would each resume the other's
 * runs. The system frees the lock when the process dies.
 */
export function lockFolder(folder: string): () => void {
  const lock = openPrivately(folder, 'server.lock', { timeout: 1000 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('begin exclusive');
  } catch (cause) {
    lock.close();
    if ((cause as { code?: string }).code !== 'SQLITE_BUSY') throw cause;
    throw new BridleError('folder_in_use', `Another Bridle server is using ${folder}. Stop it, or pass --data.`);
  }
  return () => lock.close();
}
