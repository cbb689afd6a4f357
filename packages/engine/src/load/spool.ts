import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';

const CIPHER = 'aes-256-ctr';
const CHUNK_BYTES = 512 * 1024;

/** Bytes that wait on disk. They are not redacted yet, so the file has no name, and its key is in memory alone. */
export class Spool {
  readonly #path: string;
  readonly #key = randomBytes(32);
  readonly #iv = randomBytes(16);
  readonly #cipher = createCipheriv(CIPHER, this.#key, this.#iv);
  #file: FileHandle | undefined;
  #length = 0;

  constructor(folder: string) {
    this.#path = join(folder, `.bridle-reply-${randomUUID()}`);
  }

  /** After a failure, what was written before can still be read. */
  async write(chunk: Uint8Array): Promise<void> {
    if (!this.#file) {
      this.#file = await open(this.#path, 'wx+', 0o600);
      await unlink(this.#path);
    }
    await this.#file.appendFile(this.#cipher.update(chunk));
    this.#length += chunk.length;
  }

  async *read(): AsyncGenerator<Uint8Array> {
    if (!this.#file || this.#length === 0) return;
    const decipher = createDecipheriv(CIPHER, this.#key, this.#iv);
    const range = { start: 0, end: this.#length - 1, highWaterMark: CHUNK_BYTES, autoClose: false };
    for await (const chunk of this.#file.createReadStream(range)) yield decipher.update(chunk);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#file?.close();
  }
}
