import { asText, type Json, parseForeignJson } from '@bridle/flow';
import { type ColumnType, readCell, type TableColumn, type WhereOperator } from '@bridle/flow/tables';

export const typeLabels: Record<ColumnType, string> = {
  text: 'Text',
  number: 'Number',
  boolean: 'True or false',
  time: 'Time',
  json: 'JSON',
};

export const placeholders: Partial<Record<ColumnType, string>> = {
  boolean: 'true or false',
  time: '2027-01-31 09:30, in UTC',
};

const operatorLabels: Record<WhereOperator, string> = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  in: 'is one of',
  'is empty': 'is empty',
};
const timeLabels = { '<': 'is before', '<=': 'is at or before', '>': 'is after', '>=': 'is at or after' };

/** The operators that suit a column's type, with their words. */
export function operatorsFor(type: ColumnType): { value: WhereOperator; label: string }[] {
  const isOrdered = type === 'number' || type === 'time';
  return Object.entries({ ...operatorLabels, ...(type === 'time' && timeLabels) })
    .filter(([value]) => value === 'is empty' || (type !== 'json' && (isOrdered || !(value in timeLabels))))
    .map(([value, label]) => ({ value: value as WhereOperator, label }));
}

export function cellText({ type }: TableColumn, cell: Json = null): string {
  return type === 'json' && cell !== null ? JSON.stringify(cell) : asText(cell);
}

/** What was typed, as a cell. It throws what is wrong with it. */
export function typedCell(column: TableColumn, text: string): Json {
  if (text === '') return null;
  return column.type === 'json' ? parseForeignJson(text, `"${column.name}"`) : readCell(column, text);
}
