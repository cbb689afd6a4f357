import { type RawBuilder, sql } from 'kysely';
import type { Database } from '../tables.ts';
import type { Statement } from '../writer.ts';

// Given `key in (…)`, PostgreSQL reads all of a table that has grown since it last took statistics. These forms it looks up.

export const KEYS_PER_QUERY = 500;

const contents = { data_rows: 'cells', data_test_changes: 'history' };

/** The cells or the histories of those of these rows that are there, in the same order. */
export async function readByKeys(
  database: Database,
  part: keyof typeof contents,
  tableId: number,
  customer: string,
  keys: readonly string[],
): Promise<{ key: string; content: string }[]> {
  const lookUp = (key: unknown): RawBuilder<unknown> =>
    sql`select ${sql.raw(contents[part])} as content from ${sql.raw(part)}
      where table_id = ${tableId} and customer = ${customer} and key = ${key}`;
  const query =
    keys.length === 1
      ? lookUp(keys[0])
      : sql`select column1 as key, (${lookUp(sql`column1`)}) as content
        from (values ${sql.join(keys.map((key) => sql`(${key})`))}) as wanted`;
  const { rows } = await query.$castTo<{ key?: string; content: string | null }>().execute(database);
  return rows.flatMap(({ key = keys[0] as string, content }) => (content === null ? [] : { key, content }));
}

export function deleteByKeys(
  database: Database,
  part: string,
  tableId: number,
  customer: string,
  keys: readonly string[],
): Statement {
  const places = keys.map((key) => sql`(${sql.lit(tableId)}, ${customer}, ${key})`);
  const { sql: text, parameters } = sql`delete from ${sql.table(part)}
    where (table_id, customer, ${sql.ref(part === 'data_index' ? 'entry' : 'key')})
    in (select * from (values ${sql.join(places)}) as batch)`.compile(database);
  return { sql: text, parameters };
}
