import { BridleError } from '@bridle/flow';
import type Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Database } from '../tables.ts';
import { type OnProgress, type Row, untyped } from './installation.ts';

/** PostgreSQL takes 65,535 parameters in a statement. */
const VALUES_PER_BATCH = 20_000;
const CHARACTERS_PER_BATCH = 4_000_000;

interface Column {
  name: string;
  type: string;
  sequence: string | null;
}

/** By PostgreSQL's type, a value as SQLite has it. SQLite would also keep a fraction in a column of integers. */
const conversions: Record<string, (value: never) => unknown> = {
  boolean: Boolean,
  'timestamp with time zone': (value: string | number) => new Date(value),
  integer: Math.round,
  bigint: Math.round,
};

/** Copies every table that the source has over its twin, and gives the number of rows in each. */
export async function copyTables(
  source: Sqlite.Database,
  target: Database,
  onProgress: OnProgress,
): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  const tables = [...parentsFirst(source)];
  // A server that was started there has left its settings.
  await sql`truncate ${sql.join(tables.map((table) => sql.table(table)))}`.execute(target);
  for (const table of tables) {
    const expected = source.prepare<[], number>(`select count(*) from "${table}"`).pluck().get() as number;
    await copyTable(source, target, table, (done) => onProgress(`Copying ${table}, ${done} of ${expected} rows`));
    const { rows } = await sql<{ count: number }>`select count(*) from ${sql.table(table)}`.execute(target);
    if (rows[0]?.count !== expected) {
      throw new BridleError('move_failed', `${table} has ${expected} rows, and its copy ${rows[0]?.count}.`);
    }
    counts[table] = expected;
  }
  return counts;
}

function parentsFirst(source: Sqlite.Database): Set<string> {
  const tables = source.prepare<[], string>(
    "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' and name not glob 'kysely_*'",
  );
  const parents = source.prepare<[string], string>('select "table" from pragma_foreign_key_list(?)').pluck();
  const ordered = new Set<string>();
  const add = (table: string): void => {
    for (const parent of parents.all(table)) if (parent !== table) add(parent);
    ordered.add(table);
  };
  for (const table of tables.pluck().all()) add(table);
  return ordered;
}

async function copyTable(
  source: Sqlite.Database,
  target: Database,
  table: string,
  onRows: (done: number) => void,
): Promise<void> {
  const { rows: columns } = await sql<Column>`
    select attname as name, format_type(atttypid, null) as type, pg_get_serial_sequence(attrelid::regclass::text, attname) as sequence
    from pg_attribute where attrelid = quote_ident(${table})::regclass and attnum > 0 and not attisdropped`.execute(
    target,
  );
  let done = 0;
  for (const batch of inBatches(source.prepare<[], Row>(`select * from "${table}"`).iterate(), columns)) {
    onRows(done);
    await untyped(target).insertInto(table).values(batch).execute();
    done += batch.length;
  }
  for (const { name, sequence } of columns) {
    if (sequence) await sql`select setval(${sequence}, max(${sql.ref(name)})) from ${sql.table(table)}`.execute(target);
  }
}

function* inBatches(rows: Iterable<Row>, columns: readonly Column[]): Generator<Row[]> {
  let batch: Row[] = [];
  let characters = 0;
  for (const row of rows) {
    for (const { name, type } of columns) {
      const [value, convert] = [row[name], conversions[type]];
      if (typeof value === 'string' || value instanceof Uint8Array) characters += value.length;
      if (convert && value !== null) row[name] = convert(value as never);
    }
    if (batch.push(row) * columns.length < VALUES_PER_BATCH && characters < CHARACTERS_PER_BATCH) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
