import { asText, finalFailure, type Json } from '@bridle/flow';
import writeExcelFile from 'write-excel-file/node';

const MOST_ROWS = 1_048_576;
const CELL_CHARACTERS = 32_767;
const MEASURED_ROWS = 200;

/** Excel's own escape, for what XML cannot hold and for a text that would be taken for that escape. */
function escaped(text: string): string {
  return text.replace(
    /(?![\t\n])[\p{Cc}\p{Cs}\uFDD0-\uFDEF\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** A text is stored as one, and so is never a formula. So is a number that Excel would cut to 15 digits. */
function cellOf(value: Json, row: number): string | number | boolean | null {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number' && !(Number.isInteger(value) && Math.abs(value) >= 1e15)) return value;
  const text = asText(value);
  if (text.length <= CELL_CHARACTERS) return escaped(text);
  throw finalFailure(
    'too_large',
    `Row ${row + 1} has a text longer than Excel's limit of ${CELL_CHARACTERS} characters. Write CSV or JSON.`,
  );
}

export async function xlsxOf(grid: Json[][]): Promise<Uint8Array<ArrayBuffer>> {
  if (grid.length > MOST_ROWS) throw finalFailure('too_large', `Excel holds at most ${MOST_ROWS} rows. Write CSV.`);
  const [header = [], ...rows] = grid.map((cells, row) => cells.map((cell) => cellOf(cell, row)));
  const measured = grid.slice(0, MEASURED_ROWS);
  const columns = header.map((_, column) => ({
    width: Math.min(60, Math.max(8, ...measured.map((cells) => asText(cells[column]).length + 2))),
  }));
  const bold = header.map((value) => (value === null ? null : { value, fontWeight: 'bold' as const }));
  return new Uint8Array(await writeExcelFile([bold, ...rows], { columns, stickyRowsCount: 1 }).toBuffer());
}
