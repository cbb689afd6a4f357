import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import Sqlite from 'better-sqlite3';
import { movedTo } from './moved.ts';
import { checkVersion } from './version.ts';

/** The path of a folder's database. A mistyped folder must not become a new, empty installation. */
export function existingDatabase(folder: string): string {
  const path = join(folder, 'bridle.db');
  if (existsSync(path)) return path;
  throw new BridleError('not_found', `There is no Bridle database in ${folder}. Name the data folder with --data.`);
}

/** Whether a folder has a database with an account, which was not moved to PostgreSQL. */
export function hasOwnInstallation(folder: string): boolean {
  const path = join(folder, 'bridle.db');
  if (!existsSync(path) || movedTo(folder) !== undefined) return false;
  const connection = new Sqlite(path, { readonly: true });
  try {
    return checkVersion(connection) && connection.prepare('select 1 from owners').get() !== undefined;
  } finally {
    connection.close();
  }
}

/** Refuses to begin an installation in PostgreSQL beside one that is waiting to be moved there. */
export function assertNothingToMove(folder: string): void {
  if (!hasOwnInstallation(folder)) return;
  const detail = `The PostgreSQL database has no account, and ${folder} has an installation on SQLite. Move that with "bridle migrate", or begin a new one with another --data.`;
  throw new BridleError('not_moved', detail);
}
