import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw, createZstdDecompress } from 'node:zlib';
import { BridleError, toBridleError } from '@bridle/flow';
import type { RawReply } from './exchange.ts';
import { badReply, stageAt, tooLarge } from './failures.ts';

type Chunks = AsyncIterable<Uint8Array>;
type OpenDecoder = (firstByte: number) => Transform;

const MAX_CODINGS = 3;
const options = { chunkSize: 64 * 1024 };

const decoders = new Map<string, OpenDecoder>([
  ['gzip', () => createGunzip(options)],
  ['x-gzip', () => createGunzip(options)],
  // Some servers leave out the zlib wrapper, whose first byte ends in 8.
  ['deflate', (firstByte) => (firstByte % 16 === 8 ? createInflate(options) : createInflateRaw(options))],
  ['br', () => createBrotliDecompress(options)],
  ['zstd', () => createZstdDecompress(options)],
]);

/** The decoders for a `Content-Encoding`, outermost first. None, if it names a coding that is not known. */
export function decodersFor(contentEncoding: string | undefined): OpenDecoder[] {
  if (contentEncoding === undefined) return [];
  const found = contentEncoding.split(',').map((coding) => decoders.get(coding.trim().toLowerCase()));
  return found.every((decoder) => decoder !== undefined) ? found.reverse() : [];
}

async function* decode(source: Chunks, open: OpenDecoder, admit: (size: number) => void): Chunks {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  // The reply to HEAD, and a 204 or 304, may name a coding and have no body.
  if (first.done) return;
  const decoder = open(first.value[0] ?? 0);
  decoder.write(first.value);
  pipeline({ [Symbol.asyncIterator]: () => chunks }, decoder, () => {});
  let bytes = 0;
  for await (const chunk of decoder) {
    bytes += chunk.length;
    admit(bytes);
    yield chunk;
  }
}

/** A body without its codings. `admit` hears each layer's size as it grows, and throws to stop. */
export function decompress(body: Chunks, layers: OpenDecoder[], admit: (size: number) => void): Chunks {
  if (layers.length > MAX_CODINGS) throw new Error(`it is compressed more than ${MAX_CODINGS} times`);
  return layers.reduce((source, open) => decode(source, open, admit), body);
}

/** A reply's body without its codings. Each layer is held to `maxBytes`. */
export async function* decompressReply(
  body: Readable,
  layers: OpenDecoder[],
  { url, status }: Pick<RawReply, 'url' | 'status'>,
  maxBytes: number,
): Chunks {
  try {
    yield* decompress(body, layers, (size) => {
      if (size > maxBytes) throw tooLarge(url, maxBytes);
    });
  } catch (error) {
    if (error instanceof BridleError) throw error;
    throw badReply(
      'bad_reply',
      `The reply from ${url.origin} cannot be decompressed: ${toBridleError(error).message}.`,
      stageAt(status),
    );
  } finally {
    body.destroy();
  }
}
