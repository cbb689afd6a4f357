import { BridleError } from '@bridle/flow';
import { openPrivately } from './connection.ts';

/**
 * Claims a data folder for one server, and returns the way to give it up. Two servers would each resume the other's
 * runs. The system frees the lock when the process dies.
 */
export function lockFolder(
  folder: string,
  refusal: string = `Another Bridle server is using ${folder}. Stop it, or pass --data.`,
): () => void {
  const lock = openPrivately(folder, 'server.lock', 1000);
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('begin exclusive');
  } catch (cause) {
    lock.close();
    if ((cause as { code?: string }).code !== 'SQLITE_BUSY') throw cause;
    throw new BridleError('folder_in_use', refusal);
  }
  return () => lock.close();
}
