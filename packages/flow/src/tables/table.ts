import { z } from 'zod';
import { limits } from '../limits.ts';

export const columnTypes = ['text', 'number', 'boolean', 'time', 'json'] as const;
export type ColumnType = (typeof columnTypes)[number];

/** The column of a file that says whose each row is. */
export const CUSTOMER_COLUMN = 'bridle_customer';

export const tableName = z
  .string()
  .regex(/^[A-Za-z0-9_][\w-]{0,63}$/, 'A table’s name has up to 64 letters, digits, hyphens and underscores');

/** A dot would split the path by which a model is given the column. */
export const columnName = z
  .string()
  .regex(
    /^(?!\s)[^.\p{Cc}\p{Cs}]{1,100}(?<!\s)$/u,
    'A column’s name has up to 100 characters, no dot, and no space around it',
  )
  .refine((name) => name !== '__proto__' && name !== CUSTOMER_COLUMN, 'This name is reserved');

export const tableColumn = z.strictObject({
  name: columnName,
  type: z.enum(columnTypes),
  indexed: z.boolean().optional().describe('Rows are found by it without reading the others. The key always is.'),
});
export type TableColumn = z.output<typeof tableColumn>;

export interface TableDefinition {
  name: string;
  key: string;
  columns: TableColumn[];
  /** Whether customers' runs change the workspace's rows, and have none of their own. */
  shared: boolean;
}

/** What is wrong with these columns as a whole. */
export function columnsFault({ key, columns }: Pick<TableDefinition, 'key' | 'columns'>): string | undefined {
  const names = columns.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice !== undefined) return `Two columns are named "${twice}".`;
  if (!names.includes(key)) return `The key "${key}" is not one of the columns.`;
  const unfit = columns.find(({ name, type, indexed }) => type === 'json' && (indexed || name === key));
  if (unfit) return `"${unfit.name}" holds JSON, so it cannot be ${unfit.name === key ? 'the key' : 'indexed'}.`;
  if (columns.filter(({ name, indexed }) => indexed && name !== key).length > limits.tableIndexes)
    return `A table has at most ${limits.tableIndexes} indexed columns.`;
  return undefined;
}

export function noSuchColumn({ name, columns }: TableDefinition, column: string): string {
  return `The table "${name}" has no column "${column.slice(0, 100)}". It has ${columns.map((each) => each.name).join(', ')}.`;
}

/** The name of a column for a file's header. */
export function columnNameFor(header: string): string {
  return header
    .replace(/[.\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 100)
    .trim();
}

/** The column that a file's header means, whatever its case and spacing. */
export function columnFor(columns: readonly TableColumn[], header: string): TableColumn | undefined {
  const plain = (name: string): string => columnNameFor(name).normalize().toLowerCase();
  return columns.find(({ name }) => name === header) ?? columns.find(({ name }) => plain(name) === plain(header));
}
