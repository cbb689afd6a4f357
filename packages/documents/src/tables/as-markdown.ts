import { asText } from '@bridle/flow';
import { escapeText, tableHead, tableRow } from '../markdown.ts';
import type { PieceWriter } from '../pieces.ts';
import { isFilled, type Row } from './header.ts';
import type { TableStart, TakeRow } from './table.ts';

/** Adds the rows to the result's text as a table, below whatever stood above their header. */
export function takeAsMarkdown({ above, header, sample }: TableStart, result: PieceWriter): TakeRow {
  const rows = header ? [header, ...sample] : sample;
  if (rows.length === 0) return () => true;
  const first = Math.min(...rows.map(({ cells }) => cells.findIndex(isFilled)));
  const end = Math.max(...rows.map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  // A later cell outside the table's columns goes at the end of its row, so that it is not lost.
  const textsOf = (cells: Row['cells']): string[] => [
    ...Array.from({ length: end - first }, (_, column) => asText(cells[first + column])),
    ...[...cells.slice(0, first), ...cells.slice(end)].filter(isFilled).map(asText),
  ];
  for (const { cells } of above) result.addText(`${escapeText(cells.filter(isFilled).map(asText).join(' '))}\n\n`);
  result.addText(tableHead(textsOf(header?.cells ?? [])));
  return ({ cells }) => {
    result.addText(`\n${tableRow(textsOf(cells))}`);
    return true;
  };
}
