export interface DocumentSource {
  /** If these own their whole buffer, it moves to a thread, and they are empty afterwards. */
  bytes: Uint8Array;
  /** The name and the media type decide only what the content leaves open. A type's `charset` is obeyed. */
  name?: string;
  type?: string;
}

export interface ReadOptions {
  as: 'text' | 'rows' | 'data';
  /** Such as `1-3,7,10-`, of a PDF's pages or a presentation's slides. */
  pages?: string;
  /** A workbook's sheet, by its name or its number from 1. In other documents, the number of a table. */
  sheet?: string | number;
  /** Of a text file that does not declare one. */
  encoding?: string;
  separator?: string;
  /** The row that names the columns, from 1, or 0 if none does. By default it is looked for. */
  headerRow?: number;
  /** Rows to skip, and the most to give. With either, the result has `nextOffset`, which is null at the end. */
  offset?: number;
  limit?: number;
}
