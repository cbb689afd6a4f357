import type { ByteStore, Chunks, Place } from '@bridle/files';
import type { Database } from '../tables.ts';
import { breathe, type OnProgress } from './installation.ts';

/**
 * Copies the bytes of a database's files from one place to another, and has their rows say so. Gives the number that were not
 * found whole, whose rows stay as they are. Those in a bucket are never copied.
 */
export async function copyFiles(
  database: Database,
  [fromPlace, from]: [Place, ByteStore],
  [place, to]: [Place, ByteStore],
  onProgress: OnProgress,
): Promise<number> {
  const files = await database
    .selectFrom('files')
    .select(['id', 'owner', 'bytes'])
    .where('place', '=', fromPlace)
    .where('state', '=', 'stored')
    .execute();
  let missing = 0;
  for (const [index, file] of files.entries()) {
    onProgress(`Copying files, ${index} of ${files.length}`);
    let bytes = 0;
    async function* counted(): Chunks {
      for await (const chunk of from.read(file)) {
        bytes += chunk.length;
        yield chunk;
      }
    }
    await to.write(file, counted());
    if (bytes === file.bytes) await database.updateTable('files').set({ place }).where('id', '=', file.id).execute();
    else {
      missing++;
      await to.remove(file);
    }
    await breathe();
  }
  return missing;
}
