import type { Chunks } from '@bridle/files';
import { BridleError } from '@bridle/flow';

export interface Part {
  /** By their names in lower case. A value is its bytes, read as Latin-1. */
  headers: Map<string, string>;
  /** To be read to its end before the next part is asked for. */
  content: AsyncIterable<Buffer>;
}

const HEADER_BYTES = 16 * 1024;
const CARRIAGE_RETURN = 0x0d;
const EMPTY_LINE = Buffer.from('\r\n\r\n');

export const malformed = (): BridleError => new BridleError('invalid_body', 'The body is not a valid multipart form.');

/** Reads from one delimiter to the next. Each begins with a carriage return. */
class Cursor {
  readonly #source: AsyncIterator<Uint8Array>;
  /** The first boundary has no line before it. */
  #rest: Buffer = Buffer.from('\r\n');

  constructor(source: AsyncIterator<Uint8Array>) {
    this.#source = source;
  }

  async #readMore(): Promise<void> {
    const { done, value } = await this.#source.next();
    if (done) throw malformed();
    const chunk = Buffer.from(value.buffer, value.byteOffset, value.length);
    this.#rest = this.#rest.length === 0 ? chunk : Buffer.concat([this.#rest, chunk]);
  }

  async startsWith(text: string): Promise<boolean> {
    while (this.#rest.length < text.length) await this.#readMore();
    return this.#rest.toString('latin1', 0, text.length) === text;
  }

  async *until(delimiter: Buffer): AsyncGenerator<Buffer> {
    for (;;) {
      const rest = this.#rest;
      const found = rest.indexOf(delimiter);
      const begun = found >= 0 ? found : rest.indexOf(CARRIAGE_RETURN, Math.max(0, rest.length - delimiter.length));
      const end = begun < 0 ? rest.length : begun;
      this.#rest = rest.subarray(found < 0 ? end : end + delimiter.length);
      if (end > 0) yield rest.subarray(0, end);
      if (found >= 0) return;
      await this.#readMore();
    }
  }
}

async function readHeaders(cursor: Cursor): Promise<Part['headers']> {
  let text = '';
  for await (const chunk of cursor.until(EMPTY_LINE)) {
    if (text.length + chunk.length > HEADER_BYTES) throw malformed();
    text += chunk.toString('latin1');
  }
  const [padding, ...lines] = text.split(/\r\n(?![ \t])/);
  if (padding?.trim()) throw malformed();
  return new Map(
    lines.reverse().map((line) => {
      const colon = line.indexOf(':');
      if (colon < 1) throw malformed();
      return [line.slice(0, colon).toLowerCase(), line.slice(colon + 1).replace(/^[ \t]+|\r\n/g, '')];
    }),
  );
}

/**
 * The parts of a multipart body, as they come. Busboy and `Response.formData` lose names that are not UTF-8, and Dicer loses
 * the end of a part when a chunk ends at its boundary.
 */
export async function* splitParts(body: Chunks, boundary: string): AsyncGenerator<Part> {
  const source = body[Symbol.asyncIterator]();
  const cursor = new Cursor(source);
  const delimiter = Buffer.from(`\r\n--${boundary}`, 'latin1');
  try {
    for await (const _ of cursor.until(delimiter));
    while (!(await cursor.startsWith('--')))
      yield { headers: await readHeaders(cursor), content: cursor.until(delimiter) };
    // So that the whole body has been seen, by a digest for instance.
    while (!(await source.next()).done);
  } finally {
    source.return?.().catch(() => undefined);
  }
}
