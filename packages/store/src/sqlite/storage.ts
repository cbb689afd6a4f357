import { SingleProcess, Waker } from '@bridle/engine/for-stores';
import { SqlJournal } from '../journal.ts';
import { loadKeys } from '../master-key.ts';
import type { Storage, StorageOptions } from '../storage.ts';
import { lockFolder } from './lock-folder.ts';
import { MemoryRateCounts } from './rate-counts.ts';
import { openSqlite } from './sqlite.ts';
import { SqliteWriter } from './writer.ts';

export async function sqliteStorage(
  resources: AsyncDisposableStack,
  folder: string,
  { masterKey: given, onError }: StorageOptions,
): Promise<Storage> {
  resources.defer(lockFolder(folder));
  const database = resources.adopt(await openSqlite(folder), (opened) => opened.destroy());
  const keys = await loadKeys(database, folder, given);
  const writer = resources.adopt(new SqliteWriter(folder), (started) => started.close());
  const scheduler = new Waker(new SqlJournal(database, writer), onError);
  return { database, ...keys, writer, cluster: new SingleProcess(), scheduler, rateCounts: new MemoryRateCounts() };
}
