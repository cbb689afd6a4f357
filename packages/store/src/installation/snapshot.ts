import { chmodSync } from 'node:fs';
import { BridleError } from '@bridle/flow';
import Sqlite from 'better-sqlite3';
import { checkVersion } from '../sqlite/version.ts';
import type { OnProgress } from './installation.ts';

const PAGES_PER_STEP = 2000;

/** Copies a database as it is at this moment into one checked file. The source is only read, and is not migrated. */
export async function snapshot(from: string, to: string, onProgress: OnProgress): Promise<void> {
  try {
    await copy(from, to, onProgress);
    onProgress('Checking the copy');
    finish(from, to);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) throw unusable(from, error.message);
    throw new BridleError('copy_failed', `Cannot copy ${from}: ${error.message}.`, { cause: error });
  }
}

async function copy(from: string, to: string, onProgress: OnProgress): Promise<void> {
  using resources = new DisposableStack();
  const source = resources.adopt(new Sqlite(from, { fileMustExist: true }), (opened) => opened.close());
  // Outside a transaction, SQLite begins the copy again after each write, and on a busy server never ends.
  source.exec('begin');
  if (!checkVersion(source)) throw unusable(from, 'it has none of Bridle’s tables');
  await source.backup(to, {
    progress({ totalPages, remainingPages }) {
      onProgress(`Copying, ${Math.floor(100 - (100 * remainingPages) / totalPages)}%`);
      return PAGES_PER_STEP;
    },
  });
}

function finish(from: string, to: string): void {
  chmodSync(to, 0o600);
  using resources = new DisposableStack();
  const made = resources.adopt(new Sqlite(to), (opened) => opened.close());
  made.pragma('journal_mode = DELETE');
  const verdict = made.pragma('quick_check(1)', { simple: true });
  if (verdict !== 'ok') throw unusable(from, String(verdict));
}

function unusable(path: string, cause: string): BridleError {
  return new BridleError('invalid_database', `${path} is damaged, or is no Bridle database: ${cause}.`);
}
