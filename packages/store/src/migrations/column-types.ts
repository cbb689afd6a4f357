import type { ColumnDataType, ColumnDefinitionBuilder, Kysely } from 'kysely';

/** The column types in which databases differ, and the one change that they make differently. */
export interface ColumnTypes {
  /** A primary key that numbers its rows. */
  serial: ColumnDataType;
  /** As better-auth reads and writes them. */
  date: ColumnDataType;
  boolean: ColumnDataType;
  bytes: ColumnDataType;
  /** Ends a table whose rows are to be kept in their primary key's tree, which saves a commit one tree. */
  storedByKey: string;
  /** Makes a column that refers to a table refer to the `id` of `parent` instead, or to nothing. */
  changeReference(database: Kysely<unknown>, table: string, column: string, parent?: string): Promise<void>;
}

export function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}
