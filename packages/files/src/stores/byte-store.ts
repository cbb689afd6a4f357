import type { Chunks } from '../chunks.ts';

/** Each file's row says where its bytes are, so a change of the setting leaves earlier files readable. */
export type Place = 'folder' | 'database' | 's3';

export interface FileKey {
  owner: string;
  id: string;
}

/** Keeps files' bytes. A key is written once. */
export interface ByteStore {
  /** Resolves once all is on disk. After a failure, a part may be left for `remove`. */
  write(key: FileKey, chunks: Chunks): Promise<void>;
  /** Gives nothing for a key that it lacks. */
  read(key: FileKey): Chunks;
  /** Does nothing for a key that it lacks. */
  remove(key: FileKey): Promise<void>;
}
