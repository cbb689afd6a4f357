import { createReadStream } from 'node:fs';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Chunks } from '../chunks.ts';
import type { ByteStore, FileKey } from './byte-store.ts';

async function flushFolder(path: string): Promise<void> {
  await using folder = await open(path, 'r');
  await folder.sync();
}

/** Files in `files/` of a data folder, spread over 256 folders by their ids. */
export class FolderStore implements ByteStore {
  readonly #root: string;
  readonly #made = new Set<string>();

  constructor(dataFolder: string) {
    this.#root = join(dataFolder, 'files');
  }

  async write(key: FileKey, chunks: Chunks): Promise<void> {
    const path = this.#pathOf(key);
    await this.#make(dirname(path));
    await writeFile(path, chunks, { mode: 0o600, flush: true });
    await flushFolder(dirname(path));
  }

  async *read(key: FileKey): Chunks {
    try {
      yield* createReadStream(this.#pathOf(key));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }

  remove(key: FileKey): Promise<void> {
    return rm(this.#pathOf(key), { force: true });
  }

  async #make(folder: string): Promise<void> {
    if (!(await mkdir(folder, { recursive: true, mode: 0o700 })) && this.#made.has(folder)) return;
    await Promise.all([flushFolder(this.#root), flushFolder(dirname(this.#root))]);
    this.#made.add(folder);
  }

  #pathOf({ id }: FileKey): string {
    return join(this.#root, id.slice(-2), id);
  }
}
