import { sql } from 'kysely';
import type { Gauge } from '../retention/gauge.ts';
import type { Database } from '../tables.ts';

const PAGES_PER_QUERY = 20_000;
const ROW_HEADER_BYTES = 28;
const INDEX_ENTRY_BYTES = 64;

interface Table {
  name: string;
  bytes: number;
  pages: number;
  /** Those that have an entry for every row. */
  indexes: number;
  columns: string[];
}

async function tablesOf(database: Database): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select relname as name, pg_total_relation_size(oid) as bytes,
      pg_relation_size(oid) / current_setting('block_size')::int as pages,
      (select count(*) from pg_index where indrelid = pg_class.oid and indpred is null) as indexes,
      (select json_agg(attname) from pg_attribute
        where attrelid = pg_class.oid and attnum > 0 and not attisdropped) as columns
    from pg_class
    where relkind = 'r' and relnamespace = (select relnamespace from pg_class where oid = 'runs'::regclass)
      and relname <> 'file_chunks' and has_table_privilege(oid, 'select')`.execute(database);
  return rows;
}

async function liveBytes(database: Database, { name, indexes, columns }: Table, page: number): Promise<number> {
  const sizes = columns.map((column) => sql`coalesce(pg_column_size(${sql.id(column)}), 0)`);
  const overhead = sql.lit(ROW_HEADER_BYTES + indexes * INDEX_ENTRY_BYTES);
  const { rows } = await sql<{ bytes: number | null }>`
    select sum(${overhead}::bigint + ${sql.join(sizes, sql` + `)}) as bytes from ${sql.id(name)}
    where ctid >= ${`(${page},0)`}::tid and ctid < ${`(${page + PAGES_PER_QUERY},0)`}::tid`.execute(database);
  return rows[0]?.bytes ?? 0;
}

/**
 * PostgreSQL's files keep their size after a deletion, and its statistics lag. Going by either would delete everything,
 * so the live rows are added up, which takes a reading of every table.
 */
export function postgresGauge(database: Database): Gauge {
  return {
    async glance() {
      return { files: (await tablesOf(database)).reduce((sum, { bytes }) => sum + bytes, 0), free: undefined };
    },
    async measure(stopping) {
      let total = 0;
      for (const table of await tablesOf(database)) {
        for (let page = 0; page < table.pages; page += PAGES_PER_QUERY) {
          stopping.throwIfAborted();
          total += await liveBytes(database, table, page);
        }
      }
      return total;
    },
    stride: Number.POSITIVE_INFINITY,
    eventBytes: sql`pg_column_size(events)`,
  };
}
