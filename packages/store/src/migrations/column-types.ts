import type { ColumnDataType, ColumnDefinitionBuilder } from 'kysely';

/** The column types in which databases differ. */
export interface ColumnTypes {
  /** A primary key that numbers its rows. */
  serial: ColumnDataType;
  /** As better-auth reads and writes them. */
  date: ColumnDataType;
  boolean: ColumnDataType;
}

export function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}
