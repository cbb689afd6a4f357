import { type Json, type JsonObject, refusal } from '@bridle/flow';
import { checkColumns } from '../failures.ts';

/** Rows that share no fields would make a table of the square of their size. */
const MOST_CELLS = 32 * 1024 * 1024;

/** The header and then the rows, all of one width. Rows that are lists are their own header, unless `columns` is. */
export function gridOf(rows: Json[], columns: readonly string[] | undefined): Json[][] {
  const areLists = Array.isArray(rows[0]);
  const fields = new Set<string>();
  for (const row of rows) for (const field in row as JsonObject) fields.add(field);
  const names = areLists ? [...fields] : [...(columns ?? fields)];
  if (fields.size > 0 && !names.some((name) => fields.has(name))) {
    throw refusal('invalid_arguments', 'No row has any of the fields that columns names.');
  }
  checkColumns(names.length);
  if (names.length * rows.length > MOST_CELLS)
    throw refusal('too_large', `The table would have more than ${MOST_CELLS} cells.`);
  const cells = (rows as JsonObject[]).map((row) =>
    names.map((name) => (Object.hasOwn(row, name) ? (row[name] as Json) : null)),
  );
  const header = areLists ? columns && [...columns] : names;
  return header?.length ? [header, ...cells] : cells;
}
