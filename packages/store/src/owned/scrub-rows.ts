import { type Json, parseJson, yieldToEventLoop } from '@bridle/flow';
import { type RawBuilder, sql } from 'kysely';
import type { Database, Tables } from '../tables.ts';

type Row = Record<string, string | number | null>;
type Column<Table extends keyof Tables> = keyof Tables[Table] & string;

/** Some columns of some rows of a table. */
export interface Place<Table extends keyof Tables> {
  table: Table;
  rows: RawBuilder<unknown>;
  /** What tells these rows apart. */
  key: Column<Table>[];
  text?: Column<Table>[];
  json?: Column<Table>[];
}

const listOf = (columns: string[]): RawBuilder<unknown> => sql.join(columns.map((column) => sql.ref(column)));
const equal = (row: Row): RawBuilder<unknown>[] =>
  Object.entries(row).map(([column, value]) => sql`${sql.ref(column)} = ${value}`);

/**
 * Stores what `change` makes of each value in a place, and says how many rows changed. It gives the same value back for
 * no change. Rows are read one at a time, as any may be large, and no lock is held meanwhile.
 */
export async function scrubRows<Table extends keyof Tables>(
  database: Database,
  { table, rows, key, text = [], json = [] }: Place<Table>,
  change: (value: Json) => Json,
): Promise<number> {
  const from = sql.table(table);

  async function scrubRow(found: Row): Promise<boolean> {
    const where = sql.join([rows, ...equal(found)], sql` and `);
    const [row = {}] = (
      await sql<Row>`select ${listOf([...text, ...json])} from ${from} where ${where}`.execute(database)
    ).rows;
    const [before, after]: [Row, Row] = [{}, {}];
    for (const [column, stored] of Object.entries(row)) {
      if (typeof stored !== 'string') continue;
      const isJson = (json as string[]).includes(column);
      const value = isJson ? parseJson(stored) : stored;
      const changed = change(value);
      if (changed === value) continue;
      before[column] = stored;
      after[column] = isJson ? JSON.stringify(changed) : (changed as string);
    }
    if (Object.keys(after).length === 0) return false;
    const unchanged = sql.join([where, ...equal(before)], sql` and `);
    const { numAffectedRows } = await sql`update ${from} set ${sql.join(equal(after))} where ${unchanged}`.execute(
      database,
    );
    // Somebody saved it meanwhile.
    return numAffectedRows ? true : scrubRow(found);
  }

  let count = 0;
  for (const found of (await sql<Row>`select ${listOf(key)} from ${from} where ${rows}`.execute(database)).rows) {
    if (await scrubRow(found)) count++;
    await yieldToEventLoop();
  }
  return count;
}
