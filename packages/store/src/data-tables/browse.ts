import { BridleError, type JsonObject, orUndefined } from '@bridle/flow';
import { readWhere } from '@bridle/flow/tables';
import type { Page } from '../page.ts';
import type { Database } from '../tables.ts';
import { Draft } from './draft.ts';
import { customersOf, type FoundRow, findRows } from './find-rows.ts';
import { rowOf, type StoredTable } from './stored-table.ts';

export interface RowFilter {
  where?: JsonObject;
  /** Text in any cell, in any case. */
  text?: string;
  /** By default everyone's rows. */
  customer?: string;
}

export interface ListedRow {
  row: JsonObject;
  customer: string | null;
  testRun: string | null;
}

type Position = [customer: string, position?: string];

/** The rows as people see them: the workspace's, and then each customer's. */
export async function* browseRows(
  database: Database,
  table: StoredTable,
  { where = {}, text, customer: only }: RowFilter,
  [from, position]: Position = [''],
  wanted?: number,
): AsyncGenerator<[customer: string, rows: FoundRow[]]> {
  const conditions = readWhere(table, where);
  const sought = text && JSON.stringify(text).slice(1, -1).toLowerCase();
  const hasText = ({ cells, parsed }: FoundRow): boolean =>
    !sought ||
    (cells.toLowerCase().includes(sought) &&
      table.columns.some(({ slot }) =>
        JSON.stringify(parsed[slot] ?? '')
          .toLowerCase()
          .includes(sought),
      ));
  for await (const customer of only === undefined ? customersOf(database, 'data_rows', table.id, from) : [only]) {
    const after = customer === from ? position : undefined;
    for await (const page of findRows(database, { table, customer, conditions, after, wanted }))
      yield [customer, page.filter(hasText)];
  }
}

function readCursor(cursor: string): Position {
  const position = orUndefined(() => JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  if (Array.isArray(position) && position.length === 2 && position.every((part) => typeof part === 'string'))
    return position as Position;
  throw new BridleError('invalid_request', 'cursor: Pass the `next` of the page before, as it is.');
}

export async function listRows(
  database: Database,
  table: StoredTable,
  { cursor, limit, ...filter }: RowFilter & { cursor?: string; limit: number },
): Promise<Page<ListedRow>> {
  const found: [string, FoundRow][] = [];
  const from = cursor ? readCursor(cursor) : undefined;
  for await (const [customer, rows] of browseRows(database, table, filter, from, limit + 1))
    if (found.push(...rows.map((row): [string, FoundRow] => [customer, row])) > limit) break;
  const page = found.slice(0, limit);
  const marks = new Draft(database, table, 0);
  for (const [customer, rows] of table.testChanges > 0 ? Map.groupBy(page, ([each]) => each) : [])
    await marks.load(
      customer,
      rows.map(([, { key }]) => key),
    );
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    items: page.map(([customer, { key, parsed }]) => ({
      row: rowOf(table, parsed),
      customer: customer || null,
      testRun: marks.get(customer, key).history.at(-1)?.[0] ?? null,
    })),
    next: last ? Buffer.from(JSON.stringify([last[0], last[1].position])).toString('base64url') : null,
  };
}
