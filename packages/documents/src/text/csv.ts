import { finalFailure } from '@bridle/flow';
import Papa from 'papaparse';
import type { ReadOptions } from '../options.ts';
import { giveText, type Reader } from '../reader.ts';
import { takeAsMarkdown } from '../tables/as-markdown.ts';
import { takeAsObjects } from '../tables/as-rows.ts';
import { isFilled, type Row } from '../tables/header.ts';
import { RowList } from '../tables/row-list.ts';
import { Table, type TableStart, type TakeRow } from '../tables/table.ts';
import { decodeText, withoutFence, withUnixLines } from './decode.ts';
import { findSeparator, withoutSpaceAroundQuotes } from './separator.ts';

/** Stands for the separator in a file of one column. */
const UNIT_SEPARATOR = '\x1f';

/** Spaces around cells are dropped where the header shows that they only line the file up. */
function unpadded({ header }: TableStart, take: TakeRow): TakeRow {
  const isPadded = header?.cells.some((cell) => cell !== (cell as string).trim());
  return isPadded ? ({ cells, number }) => take({ cells: cells.map((cell) => (cell as string).trim()), number }) : take;
}

function readTable(content: string, options: ReadOptions, begin: (start: TableStart) => TakeRow): void {
  // Excel's own way to name the separator. The last character is how old programs end a file.
  const [hint = '', hinted] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(content) ?? [];
  const text = withUnixLines(content.slice(hint.length, content.endsWith('\x1a') ? -1 : undefined));
  const delimiter = options.separator?.replace('\\t', '\t') ?? hinted ?? findSeparator(text) ?? UNIT_SEPARATOR;
  const table = new Table(options.headerRow, (start) => unpadded(start, begin(start)));
  let number = 0;
  Papa.parse<string[]>(withoutSpaceAroundQuotes(text, delimiter), {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole file before it gives a row.
    fastMode: false,
    step: ({ data: cells, errors }, parser) => {
      number++;
      if (errors.length > 0) {
        const detail = `Row ${number} has a quote that is not closed at the end of its cell. Inside quotes, write a quote twice.`;
        throw finalFailure('invalid_table', detail);
      }
      if (!table.add({ cells, number })) parser.abort();
    },
  });
  table.finish();
}

/** An unquoted separator in a cell moves the later cells under the wrong names. */
function checkWidth({ cells, number }: Row, header: Row): void {
  const width = header.cells.length;
  if (cells.length <= width || !cells.slice(width).some(isFilled)) return;
  throw finalFailure(
    'invalid_table',
    `Row ${number} has ${cells.length} cells, and the header in row ${header.number} has ${width}. Put quotes around cells that hold the separator, or set \`separator\` or \`headerRow\`.`,
  );
}

/** Every cell is text, as it was typed: a file does not say whether 01234 or 1.234 is a number, or which. */
export const csv: Reader = {
  text(source, options, result) {
    giveText(result, '');
    readTable(withoutFence(decodeText(source, options)), options, (start) => takeAsMarkdown(start, result));
  },
  rows(source, options, result) {
    const list = new RowList(result, options);
    readTable(withoutFence(decodeText(source, options)), options, (start) => {
      const take = takeAsObjects(start, list, '');
      return (row) => {
        if (start.header) checkWidth(row, start.header);
        return take(row);
      };
    });
    list.finish();
  },
};
