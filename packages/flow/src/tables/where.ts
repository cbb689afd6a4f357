import type { Json, JsonObject } from '../json/json.ts';
import { compareNumbers, compareTexts, isNumber } from '../values/numeral.ts';
import { invalidCell, isBlank, readCell } from './cells.ts';
import { noSuchColumn, type TableColumn, type TableDefinition } from './table.ts';

export const whereOperators = ['=', '!=', '<', '<=', '>', '>=', 'in', 'is empty'] as const;
export type WhereOperator = (typeof whereOperators)[number];

export interface RowCondition {
  column: TableColumn;
  operator: WhereOperator;
  /** As the column keeps them. Only `in` has other than one. */
  values: Json[];
  holds(cell: Json): boolean;
}

/** An operator stands in the field's name, as in `total >`, so that no value can bring one along. */
export function splitWhereField(field: string, columns: readonly TableColumn[]): [string, WhereOperator] {
  const isColumn = columns.some(({ name }) => name === field);
  const operator = isColumn ? undefined : whereOperators.find((each) => field.endsWith(` ${each}`));
  return operator ? [field.slice(0, -operator.length - 1), operator] : [field, '='];
}

export function whereField(column: string, operator: WhereOperator): string {
  return operator === '=' ? column : `${column} ${operator}`;
}

function compare({ type }: TableColumn, left: Json, right: Json): number {
  if (isNumber(left) && isNumber(right)) return compareNumbers(left, right);
  // Without its Z, a time sorts before the same one with more digits.
  const end = type === 'time' ? -1 : undefined;
  return compareTexts(String(left).slice(0, end), String(right).slice(0, end));
}

const orders = {
  '=': (order) => order === 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
} satisfies Record<string, (order: number) => boolean>;

function testOf(column: TableColumn, operator: WhereOperator, values: Json[]): RowCondition['holds'] {
  const [value = null] = values;
  if (operator === 'is empty') return (cell) => isBlank(cell) === value;
  if (operator === '!=') return (cell) => cell === null || compare(column, cell, value) !== 0;
  if (operator !== 'in') return (cell) => cell !== null && orders[operator](compare(column, cell, value));
  // One exact number has many spellings, and all of them the same nearest double.
  const near = (cell: Json): Json => (isNumber(cell) ? Number(String(cell)) : cell);
  const groups = Map.groupBy(values, near);
  return (cell) => groups.get(near(cell))?.some((each) => compare(column, cell, each) === 0) ?? false;
}

function readCondition(table: TableDefinition, field: string, given: Json): RowCondition {
  const [name, operator] = splitWhereField(field, table.columns);
  const column = table.columns.find((each) => each.name === name);
  if (!column) throw invalidCell(`where: ${noSuchColumn(table, name)}`);
  if (column.type === 'json' && operator !== 'is empty')
    throw invalidCell(`where: "${name}" holds JSON, which cannot be compared.`);
  if (operator === 'in' && !Array.isArray(given)) throw invalidCell(`where: "${field}" must be a list.`);
  const listed = operator === 'in' ? (given as Json[]) : [given];
  if (operator !== 'in' && isBlank(given))
    throw invalidCell(`where: "${field}" has no value. To ask for rows without one, write "${name} is empty": true.`);
  const read: TableColumn = operator === 'is empty' ? { name: field, type: 'boolean' } : column;
  const values = listed.filter((value) => !isBlank(value)).map((value) => readCell(read, value, 'where'));
  return { column, operator, values, holds: testOf(column, operator, values) };
}

/** The conditions that a row must all meet. */
export function readWhere(table: TableDefinition, where: JsonObject): RowCondition[] {
  return Object.entries(where).map(([field, value]) => readCondition(table, field, value));
}
