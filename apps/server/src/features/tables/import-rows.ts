import type { Parsed } from '@bridle/api';
import { asText, type Json, type JsonObject, limits, mapYielding, toBridleError, tryParseJson } from '@bridle/flow';
import { CUSTOMER_COLUMN, columnFor, isBlank, noSuchColumn, rowReader } from '@bridle/flow/tables';
import { keyColumnOf, type StoredTable, sortKey } from '@bridle/store/data-tables';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { pagesOfFile } from './file-rows.ts';
import { respelled } from './local-spelling.ts';
import { tablesOf } from './table-store.ts';

/** Runs wait for each commit of an import. */
const ROWS_PER_COMMIT = 10_000;

type Import = Parsed<'POST /api/tables/:name/imports', 'body'>;

/** What an export puts before a text that a spreadsheet would run. */
const beforeFormula = /(?<=^|[,;\t\r\n])([\s"]*?)'(?=[=+\-@＝＋－＠\t\r])/g;

/** Gives the function that turns a file's row into the table's, and says whose it is. */
function importer(
  table: StoredTable,
  { ignoreOtherFields, ...spelling }: Import,
): (given: JsonObject, place: string, isCsv: boolean) => [string, JsonObject] {
  const read = rowReader(table);
  const columns = new Map<string, ReturnType<typeof columnFor>>();
  return (given, place, isCsv) => {
    const row: JsonObject = {};
    for (const header in given) {
      const cell = given[header] as Json;
      const column = columns.getOrInsertComputed(header, () => columnFor(table.columns, header));
      if (!column) {
        if (ignoreOtherFields || header === CUSTOMER_COLUMN || isBlank(cell)) continue;
        invalid(`${noSuchColumn(table, header)} Add it, or leave the file’s other columns out.`);
      }
      if (Object.hasOwn(row, column.name)) invalid(`Two of the file’s columns are "${column.name}".`);
      const plain = isCsv && typeof cell === 'string' && cell.includes("'") ? cell.replace(beforeFormula, '$1') : cell;
      const text = typeof plain === 'string' ? respelled(column.type, plain, spelling) : plain;
      const parsed = column.type === 'json' && typeof text === 'string' ? tryParseJson(text) : undefined;
      row[column.name] = text === '' ? null : parsed === undefined ? text : parsed;
    }
    const customer = asText(given[CUSTOMER_COLUMN]).trim();
    if (customer && table.shared) invalid(`${place} belongs to a customer, and the table is shared.`);
    if (customer.length > limits.headerCharacters) invalid(`${place}: ${CUSTOMER_COLUMN} is too long for an id.`);
    const cells = read(row, place);
    if (JSON.stringify(cells).length > limits.rowCharacters)
      invalid(`${place} has more than the limit of ${limits.rowCharacters} characters.`);
    return [customer, cells];
  };
}

export async function importRows(scope: Scope, table: StoredTable, source: Import): Promise<number> {
  const toRow = importer(table, source);
  const key = keyColumnOf(table);
  const byCustomer = new Map<string, { rows: JsonObject[]; numbers: Map<string, number> }>();
  let count = 0;
  for await (const { rows: page, sheets } of pagesOfFile(scope, source)) {
    await mapYielding(page, (given) => {
      const [customer, row] = toRow(given, `Row ${++count} below the header`, !sheets);
      const { rows, numbers } = byCustomer.getOrInsertComputed(customer, () => ({ rows: [], numbers: new Map() }));
      const first = numbers.getOrInsert(sortKey(key, row[key.name] as Json), count);
      if (first < count)
        invalid(`Rows ${first} and ${count} below the header have the same "${key.name}", which is the key.`);
      rows.push(row);
    });
  }
  if (count === 0) invalid('The file has no rows below its header.');
  const tables = await tablesOf(scope);
  let saved = 0;
  try {
    // The workspace's last, since a customer cannot add a key that it has.
    for (const [customer, { rows }] of [...byCustomer].sort(([left], [right]) => right.length - left.length)) {
      for (let first = 0; first < rows.length; first += ROWS_PER_COMMIT) {
        const batch = { rows: rows.slice(first, first + ROWS_PER_COMMIT) };
        saved += (await tables.save(table, batch, { customer: customer || undefined })).saved;
      }
    }
  } catch (thrown) {
    const error = toBridleError(thrown);
    throw saved > 0 ? error.with({}, `${error.message} ${saved} of the ${count} rows were saved before that.`) : thrown;
  }
  return saved;
}
