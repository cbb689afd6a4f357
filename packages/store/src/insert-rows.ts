import { type Compilable, type InsertObject, sql } from 'kysely';
import type { Database, Tables } from './tables.ts';
import type { Statement } from './writer.ts';

type Insert<Row> = (database: Database, rows: Row[]) => Statement[];

/** Keeps a statement under the databases' limits on parameters. */
const MOST_ROWS = 64;

export function statementOf(query: Compilable): Statement {
  const { sql, parameters } = query.compile();
  return { sql, parameters };
}

/**
 * Makes the statements of an insert without compiling it anew for each commit. They take a power of two of rows, so that
 * there are few texts to keep. All rows must have the same fields in the same order, and be the only parameters.
 */
export function insertRows<Row extends object>(build: (database: Database, rows: Row[]) => Compilable): Insert<Row> {
  const textsByDatabase = new WeakMap<Database, Map<number, string>>();
  return (database, rows) => {
    const texts = textsByDatabase.getOrInsertComputed(database, () => new Map());
    const statements: Statement[] = [];
    for (let first = 0; first < rows.length; ) {
      const count = Math.min(MOST_ROWS, 2 ** Math.floor(Math.log2(rows.length - first)));
      const batch = rows.slice(first, first + count);
      const parameters: unknown[] = [];
      for (const row of batch) for (const column in row) parameters.push(row[column]);
      statements.push({
        sql: texts.getOrInsertComputed(count, () => build(database, batch).compile().sql),
        parameters,
      });
      first += count;
    }
    return statements;
  };
}

export function insertInto<Table extends keyof Tables>(table: Table): Insert<InsertObject<Tables, Table>> {
  return insertRows((database, rows) => database.insertInto(table).values(rows));
}

/** An insert that adds its amounts to those of a row which has the same key. */
export function addToTotals<Table extends 'usage' | 'sub_flow_usage' | 'provider_usage'>(
  table: Table,
  key: (keyof Tables[Table] & string)[],
  amounts: (keyof Tables[Table] & string)[],
): Insert<Tables[Table]> {
  const sums = Object.fromEntries(amounts.map((name) => [name, sql.raw(`${table}.${name} + excluded.${name}`)]));
  return insertRows((database, rows) =>
    database
      .insertInto(table as 'usage')
      .values(rows as never)
      .onConflict((conflict) => conflict.columns(key as never).doUpdateSet(sums)),
  );
}
