import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ByteStore, FolderStore, type Place } from '@bridle/files';
import { BridleError } from '@bridle/flow';
import { flush, renameDurably, timeStamp } from '../durable-files.ts';
import { DatabaseStore } from '../files/database-store.ts';
import { loadKeysAlone } from '../master-key.ts';
import { scratchFolder } from '../scratch-folder.ts';
import { assertNotMoved } from '../sqlite/moved.ts';
import { openSqlite } from '../sqlite/sqlite.ts';
import type { Database } from '../tables.ts';
import { copyFiles } from './copy-files.ts';
import { claimFolder, type Installation, type OnProgress, whileStopped } from './installation.ts';
import { preventRepeats, type Unfinished } from './prevent-repeats.ts';
import { snapshot } from './snapshot.ts';

/** The database first: without its log it would pass for whole. */
const FILES = ['bridle.db', 'bridle.db-wal', 'bridle.db-shm', 'bridle.db-journal', 'files'];

export interface RestoreOptions {
  /** Whether the folder may have a database already. */
  replace?: boolean;
  /** Whether nothing has run since the backup, so that all may go on. */
  resume?: boolean;
}

export interface Restored extends Partial<Unfinished> {
  /** The folder that now holds the database which was there before. */
  replaced?: string;
}

/** Makes a backup a data folder's database. The folder changes only once the copy is checked and its key is known. */
export async function restore(
  { folder, databaseUrl, masterKey }: Installation,
  file: string,
  { replace, resume }: RestoreOptions,
  onProgress: OnProgress,
): Promise<Restored> {
  if (databaseUrl) {
    throw new BridleError('usage', 'On PostgreSQL, use pg_restore, and then "bridle restore" without a file.');
  }
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new BridleError('not_found', `There is no file ${file}.`);
  }
  await using resources = new AsyncDisposableStack();
  assertNotMoved(folder);
  claimFolder(resources, folder);
  if (!replace && existsSync(join(folder, 'bridle.db'))) {
    throw new BridleError('not_empty', `${folder} has a database. With --replace, that is set aside and kept.`);
  }
  const scratch = scratchFolder(resources, folder);
  await snapshot(file, join(scratch, 'bridle.db'), onProgress);
  const copy = await openSqlite(scratch);
  const unfinished = await copy
    .transaction()
    .execute(async (transaction) => {
      await loadKeysAlone(transaction, folder, masterKey);
      await unpackFiles(transaction, folder, scratch, onProgress);
      return resume ? undefined : preventRepeats(transaction, onProgress);
    })
    .finally(() => copy.destroy());
  const replaced = setAside(folder);
  if (existsSync(join(scratch, 'files'))) renameDurably(join(scratch, 'files'), join(folder, 'files'));
  flush(join(scratch, 'bridle.db'));
  renameDurably(join(scratch, 'bridle.db'), join(folder, 'bridle.db'));
  return { ...unfinished, replaced };
}

/** Gives the restored database a folder of just its files. A bare copy of a database has none inside, and takes those that are there. */
async function unpackFiles(copy: Database, folder: string, scratch: string, onProgress: OnProgress): Promise<void> {
  const unpacked: [Place, ByteStore] = ['folder', new FolderStore(scratch)];
  await copyFiles(copy, ['folder', new FolderStore(folder)], unpacked, onProgress);
  await copyFiles(copy, ['database', new DatabaseStore(copy)], unpacked, onProgress);
  await copy.deleteFrom('file_chunks').execute();
}

/** For a PostgreSQL database that its own tools have just restored. */
export async function finishRestore(installation: Installation, onProgress: OnProgress): Promise<Restored> {
  await using resources = new AsyncDisposableStack();
  const { result } = await whileStopped(resources, installation, async (transaction) => {
    await loadKeysAlone(transaction, installation.folder, installation.masterKey);
    return preventRepeats(transaction, onProgress);
  });
  return result;
}

/** SQLite would apply a log that was left behind to the restored file, so that goes too. */
function setAside(folder: string): string | undefined {
  const present = FILES.filter((name) => existsSync(join(folder, name)));
  if (present.length === 0) return undefined;
  const aside = join(folder, `replaced-${timeStamp()}`);
  mkdirSync(aside, { mode: 0o700 });
  for (const name of present) renameSync(join(folder, name), join(aside, name));
  for (const changed of [aside, folder]) flush(changed);
  return aside;
}
