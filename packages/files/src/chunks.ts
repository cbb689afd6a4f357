/** Bytes on their way. Whoever stops reading early ends the source. */
export type Chunks = AsyncIterable<Uint8Array>;

export async function* chunksOf(...pieces: (Uint8Array | Chunks)[]): Chunks {
  for (const piece of pieces) {
    if (!(piece instanceof Uint8Array)) yield* piece;
    else for (let at = 0; at < piece.length; at += 2 ** 20) yield piece.subarray(at, at + 2 ** 20);
  }
}

/** Enough to tell most formats. */
const HEAD_BYTES = 4096;

/** The first bytes, and all of them from the start. Whoever does not go on to read them all must call `close`. */
export async function peek(source: Chunks): Promise<{ head: Uint8Array; all: Chunks; close(): void }> {
  const iterator = source[Symbol.asyncIterator]();
  const close = (): void => void iterator.return?.().catch(() => undefined);
  const first: Uint8Array[] = [];
  for (let size = 0; size < HEAD_BYTES; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    first.push(value);
    size += value.length;
  }
  async function* all(): Chunks {
    try {
      yield* first.splice(0);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      close();
    }
  }
  return { head: first.length === 1 ? (first[0] as Uint8Array) : Buffer.concat(first), all: all(), close };
}

/** The same bytes in pieces of one size, but for the last. A piece is overwritten when the next is asked for. */
export async function* inPiecesOf(size: number, source: Chunks): Chunks {
  const piece = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; ) {
      const part = chunk.subarray(at, at + size - filled);
      piece.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < size) continue;
      yield piece;
      filled = 0;
    }
  }
  if (filled > 0) yield piece.subarray(0, filled);
}
