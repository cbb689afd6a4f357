import { existsSync, linkSync, lstatSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FolderStore } from '@bridle/files';
import { BridleError } from '@bridle/flow';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { flush } from '../durable-files.ts';
import { DatabaseStore } from '../files/database-store.ts';
import { scratchFolder } from '../scratch-folder.ts';
import { existingDatabase } from '../sqlite/existing.ts';
import { assertNotMoved } from '../sqlite/moved.ts';
import type { StoragePlace } from '../storage.ts';
import type { Tables } from '../tables.ts';
import { copyFiles } from './copy-files.ts';
import type { OnProgress } from './installation.ts';
import { snapshot } from './snapshot.ts';

/** Puts the folder's files into a copy of its database, which is not migrated. Gives the number that were not found. */
async function packFiles(copy: string, folder: string, onProgress: OnProgress): Promise<number> {
  await using database = new Kysely<Tables>({ dialect: new SqliteDialect({ database: new Sqlite(copy) }) });
  if (!(await database.introspection.getTables()).some(({ name }) => name === 'files')) return 0;
  return await database
    .transaction()
    .execute((transaction) =>
      copyFiles(
        transaction,
        ['folder', new FolderStore(folder)],
        ['database', new DatabaseStore(transaction)],
        onProgress,
      ),
    );
}

/** Writes a SQLite installation's database and files to one new file, whether or not a server is using it. */
export async function backUp(
  { folder, databaseUrl }: StoragePlace,
  file: string,
  onProgress: OnProgress,
): Promise<{ file: string; bytes: number; missingFiles: number }> {
  if (databaseUrl) {
    const detail =
      'PostgreSQL has its own tool: pg_dump --format=custom --exclude-table-data=processes --file=FILE "$BRIDLE_DATABASE_URL"';
    throw new BridleError('usage', detail);
  }
  const source = existingDatabase(folder);
  // Or a nightly job would go on copying what no longer changes.
  assertNotMoved(folder);
  assertFree(file);
  if (!existsSync(dirname(file))) throw new BridleError('not_found', `There is no folder ${dirname(file)}.`);
  await using resources = new AsyncDisposableStack();
  const partial = join(scratchFolder(resources, dirname(file)), 'bridle.db');
  await snapshot(source, partial, onProgress);
  const missingFiles = await packFiles(partial, folder, onProgress);
  flush(partial);
  try {
    // Unlike renaming, this cannot replace a file that has appeared meanwhile. Not every file system can do it.
    linkSync(partial, file);
  } catch {
    assertFree(file);
    renameSync(partial, file);
  }
  flush(dirname(file));
  return { file, bytes: statSync(file).size, missingFiles };
}

function assertFree(file: string): void {
  if (!lstatSync(file, { throwIfNoEntry: false })) return;
  throw new BridleError('file', `${file} exists already. A backup replaces nothing: name a new file.`);
}
