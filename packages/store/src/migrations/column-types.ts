import type { ColumnDataType, ColumnDefinitionBuilder } from 'kysely';

/** The column types in which databases differ. */
export interface ColumnTypes {
  /** A primary key that numbers its rows. */
  serial: ColumnDataType;
  /** As better-auth reads and writes them. */
  date: ColumnDataType;
  boolean: ColumnDataType;
  /** Ends a table whose rows are to be kept in their primary key's tree, which saves a commit one tree. */
  storedByKey: string;
}

export function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}
