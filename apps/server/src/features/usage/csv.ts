import { stringify } from 'csv-stringify/sync';

type Cell = string | number | null;

// Only text is guarded, so that a negative number stays one.
const options = {
  record_delimiter: 'windows',
  cast: { string: (value: string) => ({ value, quoted: true, escape_formulas: true }) },
} as const;

/** A download that a spreadsheet opens as UTF-8, and in which no text is a formula. It is sent as it is read. */
export function csvResponse(name: string, header: string[], batches: AsyncIterable<Cell[][]> | Cell[][][]): Response {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield Buffer.from(stringify([header], { ...options, bom: true }));
    for await (const rows of batches) yield Buffer.from(stringify(rows, options));
  }
  return new Response(ReadableStream.from(chunks()), {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${name}"`,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    },
  });
}
