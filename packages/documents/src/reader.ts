import type { DocumentSource, ReadOptions } from './options.ts';
import type { PieceWriter } from './pieces.ts';

/** Reads one format in one way, and writes the result's fields. */
export type Read = (source: DocumentSource, options: ReadOptions, result: PieceWriter) => void | Promise<void>;

/** The ways in which a format can be read. */
export type Reader = Partial<Record<ReadOptions['as'], Read>>;

/** Writes the result of a document that has no pages. */
export function giveText(result: PieceWriter, text: string): void {
  result.add('text', text);
  result.add('pages', null);
}
