import { sql } from 'kysely';
import { isPostgres } from '../open-storage.ts';
import type { Database } from '../tables.ts';

/** A column that names a row of another table. */
export interface Reference {
  column: string;
  table: string;
  to: string;
}

export interface TableShape {
  name: string;
  columns: string[];
  /** The columns of its primary key. */
  key: string[];
  /** The columns of text or bytes, which make a row large. */
  sized: string[];
  references: Reference[];
}

interface ColumnRow {
  table: string;
  column: string;
  type: string;
  isKey: number | boolean;
  parent: string | null;
  to: string | null;
}

const SQLITE_COLUMNS = sql<ColumnRow>`
  select tables.name as "table", columns.name as "column", columns.type, columns.pk as "isKey",
    keys."table" as parent, keys."to"
  from sqlite_schema as tables
  join pragma_table_info(tables.name) as columns
  left join pragma_foreign_key_list(tables.name) as keys on keys."from" = columns.name
  where tables.type = 'table'`;

const POSTGRES_COLUMNS = sql<ColumnRow>`
  select tables.relname as "table", columns.attname as "column", format_type(columns.atttypid, null) as type,
    exists (select from pg_constraint where conrelid = tables.oid and contype = 'p' and columns.attnum = any(conkey)) as "isKey",
    (select relname from pg_class where oid = keys.confrelid) as parent,
    (select attname from pg_attribute
      where attrelid = keys.confrelid and attnum = keys.confkey[array_position(keys.conkey, columns.attnum)]) as "to"
  from pg_class as tables
  join pg_attribute as columns on columns.attrelid = tables.oid and columns.attnum > 0 and not columns.attisdropped
  left join pg_constraint as keys on keys.conrelid = tables.oid and keys.contype = 'f' and columns.attnum = any(keys.conkey)
  where tables.relkind = 'r' and pg_has_role(tables.relowner, 'usage')
    and tables.relnamespace = (select relnamespace from pg_class where oid = 'owners'::regclass)`;

/** The tables as the database has them. */
export async function readSchema(database: Database): Promise<TableShape[]> {
  const { rows } = await (isPostgres(database) ? POSTGRES_COLUMNS : SQLITE_COLUMNS).execute(database);
  const names = (columns: ColumnRow[]): string[] => [...new Set(columns.map(({ column }) => column))];
  return Array.from(
    Map.groupBy(rows, ({ table }) => table),
    ([name, columns]) => ({
      name,
      columns: names(columns),
      key: names(columns.filter(({ isKey }) => isKey)),
      sized: names(columns.filter(({ type }) => /^(text|blob|bytea)$/i.test(type))),
      references: columns.flatMap(({ column, parent, to }) =>
        parent ? { column, table: parent, to: to ?? 'id' } : [],
      ),
    }),
  );
}
