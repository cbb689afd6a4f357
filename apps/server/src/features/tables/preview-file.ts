import type { Parsed } from '@bridle/api';
import { type Json, limits, mapYielding } from '@bridle/flow';
import { type ColumnType, CUSTOMER_COLUMN, columnNameFor, isBlank, toCell } from '@bridle/flow/tables';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { pagesOfFile, type Source } from './file-rows.ts';

/** A postcode such as 01234, a phone number with a plus and an id such as 12e3 are texts. */
const spellings: [ColumnType, RegExp][] = [
  ['number', /^-?(0|[1-9]\d*)(\.\d+)?$/],
  ['boolean', /^(true|false)$/i],
  ['time', /^\d{4}-\d\d-\d\d/],
];
/** Only the first few columns are tried as the key, since each takes a set of all its values. */
const KEY_CANDIDATES = 5;

interface Seen {
  spellings: typeof spellings;
  filled: number;
  /** Until one comes twice. */
  values: Set<string> | undefined;
}

function note(seen: Seen, cell: Json): void {
  const text = String(cell).trim();
  seen.filled++;
  const fits = ([type, pattern]: (typeof spellings)[number]): boolean =>
    (pattern.test(text) || (type === 'number' && typeof cell === 'number')) && toCell(type, cell) !== undefined;
  if (!seen.spellings.every(fits)) seen.spellings = seen.spellings.filter(fits);
  if (seen.values && seen.values.add(text).size < seen.filled) seen.values = undefined;
}

/** The columns and the key that all of a file's rows fit. */
export async function previewFile(
  scope: Scope,
  source: Source,
): Promise<Parsed<'POST /api/table-previews', 'response'>> {
  const columns = new Map<string, Seen>();
  const start = (): Seen => ({ spellings, filled: 0, values: columns.size < KEY_CANDIDATES ? new Set() : undefined });
  const found = { rowCount: 0, sheet: null as string | null, sheets: [] as string[] };
  for await (const { rows, sheet = null, sheets = [] } of pagesOfFile(scope, source)) {
    Object.assign(found, { rowCount: found.rowCount + rows.length, sheet, sheets });
    await mapYielding(rows, (row) => {
      for (const header in row) {
        if (header === CUSTOMER_COLUMN) continue;
        const seen = columns.getOrInsertComputed(header, start);
        if (!isBlank(row[header])) note(seen, row[header] as Json);
      }
      if (columns.size > limits.columnsPerTable)
        invalid(`A table has at most ${limits.columnsPerTable} columns, and the file more.`);
    });
  }
  if (found.rowCount === 0 && found.sheets.length < 2) invalid('The file has no rows below its header.');
  const [key] = [...columns].find(([, { values }]) => values?.size === found.rowCount) ?? [];
  return {
    ...found,
    key: key === undefined ? null : columnNameFor(key),
    columns: Array.from(columns, ([header, seen]) => ({
      name: columnNameFor(header),
      type: (seen.filled > 0 && seen.spellings[0]?.[0]) || 'text',
    })),
  };
}
