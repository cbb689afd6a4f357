import type { Parsed } from '@bridle/api';
import { readDocument, writeDocument } from '@bridle/documents';
import {
  asText,
  BridleError,
  type Json,
  type JsonObject,
  limits,
  mapYielding,
  toBridleError,
  tryParseJson,
} from '@bridle/flow';
import { CUSTOMER_COLUMN, columnFor, isBlank, noSuchColumn, rowReader } from '@bridle/flow/tables';
import { notFound } from '@bridle/store';
import { browseRows, keyColumnOf, rowOf, type StoredTable, sortKey } from '@bridle/store/data-tables';
import { fileReaderOf, mayRead } from '../../platform/files/file-readers.ts';
import { attachmentHeader } from '../../platform/files/file-response.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { BodyRoom } from '../../platform/http/read-body.ts';
import { tablesOf } from './table-store.ts';

/** Runs wait for each commit of an import. */
const ROWS_PER_COMMIT = 5000;

type Import = Parsed<'POST /api/tables/:name/imports', 'body'>;

/** What an export puts before a text that a spreadsheet would run. */
const beforeFormula = /(?<=^|[,;\t\r\n])([\s"]*?)'(?=[=+\-@＝＋－＠\t\r])/g;

async function* rowsInFile(scope: Scope, { file: id, sheet, encoding }: Import): AsyncGenerator<JsonObject[]> {
  const { services, principal, data } = scope;
  const [row] = await data.files.find([id]);
  if (!row || !(await mayRead(data, row, fileReaderOf(principal)))) notFound('file', id);
  using room = new BodyRoom(services.load.bodies, row.owner, { mostBytes: row.bytes });
  room.admit(row.bytes);
  const { name, type, read } = services.files.open(row);
  let limit = limits.rowsPerFile + 1;
  for (let offset: Json | undefined = 0; typeof offset === 'number'; ) {
    try {
      const options = { as: 'rows', sheet, encoding, offset, limit } as const;
      const page: JsonObject = await readDocument({ name, type, bytes: await read() }, options, { owner: row.owner });
      yield page.rows as JsonObject[];
      offset = page.nextOffset;
    } catch (thrown) {
      const { code, message } = toBridleError(thrown);
      if (code === 'internal') throw thrown;
      if (!code.endsWith('too_large') || limit < 100) throw new BridleError('invalid_request', message);
      limit = Math.ceil(limit / 4);
    }
  }
}

/** Gives the function that turns a file's row into the table's, and says whose it is. */
function importer(
  table: StoredTable,
  { ignoreOtherFields }: Import,
): (given: JsonObject, place: string) => [string, JsonObject] {
  const read = rowReader(table);
  const columns = new Map<string, ReturnType<typeof columnFor>>();
  return (given, place) => {
    const row: JsonObject = {};
    for (const header in given) {
      const cell = given[header] as Json;
      const column = columns.getOrInsertComputed(header, () => columnFor(table.columns, header));
      if (!column) {
        if (ignoreOtherFields || header === CUSTOMER_COLUMN || isBlank(cell)) continue;
        invalid(`${noSuchColumn(table, header)} Add it, or leave the file’s other columns out.`);
      }
      if (Object.hasOwn(row, column.name)) invalid(`Two of the file’s columns are "${column.name}".`);
      const text = typeof cell === 'string' && cell.includes("'") ? cell.replace(beforeFormula, '$1') : cell;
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
  for await (const page of rowsInFile(scope, source)) {
    if (count + page.length > limits.rowsPerFile)
      invalid(`The file has more than the limit of ${limits.rowsPerFile} rows.`);
    await mapYielding(page, (given) => {
      const [customer, row] = toRow(given, `Row ${++count} below the header`);
      const { rows, numbers } = byCustomer.getOrInsertComputed(customer, () => ({ rows: [], numbers: new Map() }));
      const first = numbers.getOrInsert(sortKey(key, row[key.name] as Json), count);
      if (first < count)
        invalid(`Rows ${first} and ${count} below the header have the same "${key.name}", which is the key.`);
      rows.push(row);
    });
  }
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

export async function exportRows(
  { services, principal }: Scope,
  table: StoredTable,
  format: string,
): Promise<Response> {
  if (table.rowCount > limits.rowsPerFile)
    invalid(`The table has more than the ${limits.rowsPerFile} rows that fit in a file. Read it in pages, from /rows.`);
  using room = new BodyRoom(services.load.bodies, principal.workspace, { mostBytes: table.characters });
  room.admit(Math.min(table.characters, services.environment.limits.bodiesPerAccount / 2));
  const rows: Json[][] = [];
  let hasCustomers = false;
  for await (const [customer, page] of browseRows(services.store.database, table, {})) {
    hasCustomers ||= customer !== '';
    for (const { parsed } of page) {
      const row = rowOf(table, parsed);
      const cells = table.columns.map(({ name, type }) =>
        type === 'json' && row[name] !== null ? JSON.stringify(row[name]) : (row[name] as Json),
      );
      rows.push(customer ? [...cells, customer] : cells);
    }
  }
  const name = `${table.name}.${format}`;
  const columns = [...table.columns.map((column) => column.name), ...(hasCustomers ? [CUSTOMER_COLUMN] : [])];
  const { bytes, type } = await writeDocument({ name, rows: [columns, ...rows] }, { owner: principal.workspace });
  const headers = { 'content-type': type, 'content-disposition': attachmentHeader(name), 'cache-control': 'no-store' };
  return new Response(bytes, { headers });
}
