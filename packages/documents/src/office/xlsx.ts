import { escapeText } from '../markdown.ts';
import { giveText, type Reader } from '../reader.ts';
import { takeAsMarkdown } from '../tables/as-markdown.ts';
import { takeAsObjects } from '../tables/as-rows.ts';
import { RowList } from '../tables/row-list.ts';
import { Table, type TableStart } from '../tables/table.ts';
import { type Sheet, Workbook } from './workbook.ts';

/** The first sheet that has a table, and so not an empty one or a cover with a few lines. */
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
    if (start?.sample.length) return sheet;
    if (start?.header) filled ??= sheet;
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
    if (sheet) await book.read(sheet, new Table(options.headerRow, (start) => takeAsObjects(start, list, null)));
    list.finish();
    result.add('sheet', sheet?.name ?? null);
    result.add(
      'sheets',
      book.choose(undefined).map(({ name }) => name),
    );
  },
};
