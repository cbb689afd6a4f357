import { asText } from '@bridle/flow';
import { escapeText } from '../markdown.ts';
import { giveText, type Reader } from '../reader.ts';
import { takeAsMarkdown } from '../tables/as-markdown.ts';
import { takeAsObjects } from '../tables/as-rows.ts';
import { isFilled } from '../tables/header.ts';
import { RowList } from '../tables/row-list.ts';
import { Table, type TableStart } from '../tables/table.ts';
import { type Sheet, Workbook } from './workbook.ts';

const COVER_LINES = 12;

/** Whether a sheet has only a few lines about the workbook: sentences in one column, or labels with their values. */
function isCover({ above, header, sample }: TableStart): boolean {
  const lines = [...above, ...(header ? [header] : []), ...sample].map(({ cells }) =>
    cells.filter(isFilled).map(asText),
  );
  if (lines.length > COVER_LINES) return false;
  const isLabelled = lines.every(([first = '', ...rest]) => rest.length === 0 || /:\s*$/.test(first));
  return isLabelled && lines.some(([first = '', ...rest]) => rest.length > 0 || first.trim().split(/\s+/).length > 2);
}

/** The first sheet that is neither empty nor a cover. One with a header alone is a table of no rows. */
async function firstTable(book: Workbook, sheets: Sheet[]): Promise<Sheet | undefined> {
  if (sheets.length === 1) return sheets[0];
  let filled: Sheet | undefined;
  for (const sheet of sheets) {
    let start: TableStart | undefined;
    await book.read(
      sheet,
      new Table(undefined, (found) => {
        start = found;
        return () => false;
      }),
    );
    if (!start?.header) continue;
    const isLoneTitle = start.sample.length === 0 && start.header.cells.filter(isFilled).length === 1;
    if (!isLoneTitle && !isCover(start)) return sheet;
    filled ??= sheet;
  }
  return filled ?? sheets[0];
}

export const xlsx: Reader = {
  async text({ bytes }, options, result) {
    const book = await Workbook.open(bytes, true);
    giveText(result, '');
    for (const [index, sheet] of book.choose(options.sheet).entries()) {
      result.addText(`${index > 0 ? '\n\n' : ''}## ${escapeText(sheet.name)}\n\n`);
      await book.read(sheet, new Table(options.headerRow, (start) => takeAsMarkdown(start, result)));
    }
  },
  async rows({ bytes }, options, result) {
    const book = await Workbook.open(bytes, false);
    const sheet = await firstTable(book, book.choose(options.sheet));
    const list = new RowList(result, options);
    if (sheet) await book.read(sheet, new Table(options.headerRow, (start) => takeAsObjects(start, list, null)), list);
    list.finish();
    result.add('sheet', sheet?.name ?? null);
    result.add(
      'sheets',
      book.choose(undefined).map(({ name }) => name),
    );
  },
};
