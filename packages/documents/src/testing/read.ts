import { type JsonObject, runAtOnce } from '@bridle/flow';
import type { ReadOptions } from '../options.ts';
import { joinPieces } from '../pieces.ts';
import { readPieces } from '../read-pieces.ts';

/** `readDocument` on this thread, which is quicker to start. */
export async function read(
  content: string | Uint8Array,
  { name, type, ...options }: Partial<ReadOptions> & { name?: string; type?: string } = {},
): Promise<JsonObject> {
  const source = { bytes: Buffer.from(content), name, type };
  return runAtOnce(joinPieces(await readPieces(source, { as: 'text', ...options })));
}

export async function rowsOf(content: string | Uint8Array, options: Parameters<typeof read>[1] = {}): Promise<unknown> {
  return (await read(content, { as: 'rows', ...options })).rows;
}
