import type { FilePreview } from '@bridle/api';
import { type DocumentSource, readDocument, renderPdfPage } from '@bridle/documents';
import type { StoredFile } from '@bridle/files';
import { asText, BridleError, type JsonObject, limits } from '@bridle/flow';
import type { TaskOptions } from '@bridle/threads';

type Previewer = (source: DocumentSource, part: number, task: TaskOptions) => Promise<FilePreview>;

const { previewRows, previewColumns, previewCharacters, previewCellCharacters } = limits;

const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

const page: Previewer = async (source, part, task) => {
  const { bytes, pages } = await renderPdfPage(source.bytes, { page: part }, task);
  return { kind: 'page', part, parts: pages, image: `data:image/png;base64,${Buffer.from(bytes).toString('base64')}` };
};

/** No header is looked for, so that a title above it is seen too, and columns keep their order. */
const table: Previewer = async (source, part, task) => {
  const found = await readDocument(source, { as: 'rows', sheet: part, headerRow: 0, limit: previewRows }, task);
  const rows = found.rows as JsonObject[];
  const columns = [...new Set(rows.flatMap(Object.keys))].sort(new Intl.Collator('en', { numeric: true }).compare);
  const shown = columns.slice(0, previewColumns);
  return {
    kind: 'table',
    part,
    parts: Array.isArray(found.sheets) ? found.sheets.length : 1,
    sheet: asText(found.sheet) || null,
    rows: rows.map((row) => shown.map((column) => cut(asText(row[column]), previewCellCharacters))),
    isCut: found.nextOffset !== null || shown.length < columns.length,
  };
};

const text: Previewer = async (source, _part, task) => {
  const whole = asText((await readDocument(source, { as: 'text' }, task)).text);
  return { kind: 'text', text: cut(whole, previewCharacters), isCut: whole.length > previewCharacters };
};

/** Windows gives a CSV the type of an old workbook, so a name counts too. */
function previewerOf({ name, type }: StoredFile): Previewer {
  if (type === 'application/pdf' || /\.pdf$/i.test(name)) return page;
  return /csv|tab-separated|spreadsheetml/.test(type) || /\.(csv|tsv|xls[xm]?)$/i.test(name) ? table : text;
}

/** What the app shows of a file, or why it shows nothing. `part` is a page or a sheet. */
export async function previewOf(file: StoredFile, part: number, task: TaskOptions): Promise<FilePreview> {
  const source = { bytes: await file.read(), name: file.name, type: file.type };
  try {
    return await previewerOf(file)(source, part, task);
  } catch (error) {
    if (!(error instanceof BridleError) || error.code === 'internal') throw error;
    // A remedy that names an option of read_file is of no use here.
    return {
      kind: 'none',
      reason: error.message
        .split(/(?<=\.) /)
        .filter((sentence) => !sentence.includes('`'))
        .join(' '),
    };
  }
}
