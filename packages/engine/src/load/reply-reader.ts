import { SMALL_CHARACTERS } from './data-capacity.ts';

/** Reads a body, and asks for capacity for all of it but a small beginning. */
export class ReplyReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #length: number;
  readonly #take: (bytes: number) => void;
  #next: Promise<IteratorResult<Uint8Array>> | undefined;
  #received = 0;
  #covered = SMALL_CHARACTERS;

  constructor(body: AsyncIterable<Uint8Array>, length: number, take: (bytes: number) => void) {
    this.#chunks = body[Symbol.asyncIterator]();
    this.#length = length;
    this.#take = take;
  }

  async read(): Promise<Uint8Array | undefined> {
    const { done, value } = await (this.#next ?? this.#chunks.next());
    this.#next = undefined;
    if (done) return undefined;
    this.#received += value.length;
    if (this.#received > this.#covered) {
      const needed = Math.max(this.#received, this.#length);
      this.#take(needed - this.#covered);
      this.#covered = needed;
    }
    return value;
  }

  /** A chunk that comes before a wait is over. The body's failure is left for `read`, to follow what came before it. */
  async readBefore(wait: Promise<void> | undefined): Promise<Uint8Array | undefined> {
    this.#next ??= this.#chunks.next();
    const arrived = await Promise.race([wait, this.#next.catch(() => undefined)]);
    return arrived ? this.read() : undefined;
  }

  close(): void {
    this.#chunks.return?.().catch(() => undefined);
  }
}
