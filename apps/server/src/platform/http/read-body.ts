import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { decodersFor, decompress } from '@bridle/egress';
import type { Capacity } from '@bridle/engine';
import type { Chunks } from '@bridle/files';
import { BridleError, limits, toBridleError } from '@bridle/flow';

/** A body this small costs no more than its connection does. It is never refused, so nobody can block a sign-in. */
const SMALL_BYTES = 16 * 1024;

function tooLarge(mostBytes: number): BridleError {
  const limit = mostBytes < 2 ** 20 ? `${mostBytes / 2 ** 10} KiB` : `${mostBytes / 2 ** 20} MiB`;
  return new BridleError('body_too_large', `The body is larger than the limit of ${limit}.`);
}

function cutShort(): BridleError {
  return new BridleError('invalid_body', 'The body was cut short.');
}

function notDecompressed(error: unknown, encoding: string): BridleError {
  if (error instanceof BridleError) return error;
  const detail = `The body is not ${encoding}, as Content-Encoding says: ${toBridleError(error).message}.`;
  return new BridleError('invalid_body', detail);
}

/** Reads from Node's own stream, which costs far less than a web stream. `admit` hears each size, and throws to stop. */
function readBytes(incoming: IncomingMessage, admit: (size: number) => void): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const onData = (chunk: Buffer): void => {
      try {
        size += chunk.length;
        admit(size);
        chunks.push(chunk);
      } catch (error) {
        incoming.off('data', onData);
        chunks.length = 0;
        reject(error);
      }
    };
    const onCut = (): void => reject(cutShort());
    if (incoming.readableEnded) resolve(Buffer.alloc(0));
    if (incoming.destroyed) onCut();
    incoming.on('data', onData).on('error', onCut);
    // Emptied, since the listeners last as long as the request does.
    incoming.on('end', () => resolve(chunks.length === 1 ? (chunks.pop() as Buffer) : Buffer.concat(chunks.splice(0))));
  });
}

/** The work is done off the main thread, a piece at a time, so it stops at the first piece that `admit` refuses. */
async function decompressed(sent: Buffer, encoding: string, admit: (size: number) => void): Promise<Buffer> {
  if (sent.length === 0) return sent;
  try {
    return Buffer.concat(await Array.fromAsync(decompress(Readable.from([sent]), decodersFor(encoding), admit)));
  } catch (error) {
    throw notDecompressed(error, encoding);
  }
}

/** A body's `Content-Encoding`, if it has one. A stranger may not compress: a few bytes would buy megabytes of work. */
function encodingOf({ headers }: IncomingMessage, owner: string): string | undefined {
  const encoding = headers['content-encoding'];
  if (!encoding || encoding.toLowerCase() === 'identity') return undefined;
  if (owner && decodersFor(encoding).length > 0) return encoding;
  const remedy = owner ? ', or with gzip, deflate, br or zstd' : '';
  throw new BridleError('unsupported_body', `Send the body without ${encoding} compression${remedy}.`);
}

/** The first bytes that came, which are left to be read again. */
export function peekBody(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve) => {
    const look = (): void => {
      const head: Buffer | null = incoming.read();
      if (head) incoming.unshift(head);
      incoming.off('readable', look).off('close', look);
      resolve(head ?? Buffer.alloc(0));
    };
    if (incoming.destroyed) resolve(Buffer.alloc(0));
    else incoming.on('readable', look).on('close', look);
  });
}

/** A body as it comes, decompressed. Stopping early leaves the connection open, for the answer that says why. */
export async function* streamBody(incoming: IncomingMessage, owner: string, admit: (size: number) => void): Chunks {
  const encoding = encodingOf(incoming, owner);
  async function* sent(): Chunks {
    try {
      yield* incoming.iterator({ destroyOnReturn: false });
    } catch {
      throw cutShort();
    }
  }
  try {
    yield* decompress(sent(), decodersFor(encoding), admit);
  } catch (error) {
    throw notDecompressed(error, encoding ?? '');
  }
}

/** Counts what is in memory of one body against its owner's room, until it is disposed of. */
export class BodyRoom {
  held = 0;
  readonly #room: Capacity;
  readonly #owner: string;
  readonly #options: BodyOptions;

  constructor(room: Capacity, owner: string, options: BodyOptions = {}) {
    this.#room = room;
    this.#owner = owner;
    this.#options = options;
  }

  /** Hears the size as it grows, and throws to refuse it. */
  admit(size: number): void {
    if (size <= SMALL_BYTES || size <= this.held) return;
    const { mostBytes = limits.bodyBytes, checkSize } = this.#options;
    checkSize?.(size);
    if (size > mostBytes) throw tooLarge(mostBytes);
    this.#room.assertCapacity(this.#owner, size - this.held);
    this.#room.add(this.#owner, size - this.held);
    this.held = size;
  }

  [Symbol.dispose](): void {
    if (this.held > 0) this.#room.add(this.#owner, -this.held);
  }
}

export interface BodyOptions {
  /** The most bytes, as sent and after decompression: `limits.bodyBytes` unless set. */
  mostBytes?: number;
  /** Hears the size of a body that is not small, as it grows, and throws to refuse it. */
  checkSize?(size: number): void;
}

/**
 * Reads a body, which counts against its owner's room until `use` is done. A declared length is refused unread. `use` gets
 * it decompressed, and as it was sent. Strangers have the empty owner.
 */
export async function withBody<Result>(
  incoming: IncomingMessage,
  room: Capacity,
  owner: string,
  use: (bytes: Buffer, sent: Buffer) => Result | Promise<Result>,
  options?: BodyOptions,
): Promise<Result> {
  const encoding = encodingOf(incoming, owner);
  using counted = new BodyRoom(room, owner, options);
  const admit = (size: number): void => counted.admit(size);
  admit(Number(incoming.headers['content-length'] ?? 0));
  const sent = await readBytes(incoming, admit);
  const result = use(encoding ? await decompressed(sent, encoding, admit) : sent, sent);
  return counted.held > 0 ? await result : result;
}
