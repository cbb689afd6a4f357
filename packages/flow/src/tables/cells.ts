import { type BridleError, orUndefined, refusal } from '../error.ts';
import { isContainer, isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { toScientific } from '../json/number-text.ts';
import { limits } from '../limits.ts';
import { isNumber, readNumber } from '../values/numeral.ts';
import { readRealTime, readUnixTime } from '../values/time.ts';
import { type ColumnType, noSuchColumn, type TableColumn, type TableDefinition } from './table.ts';

/** A smaller number is more likely a year, or a spreadsheet's count of days, than a time in 1970. */
const LEAST_UNIX_SECONDS = 1e8;

const booleans = new Map(
  Object.entries({ true: true, yes: true, 1: true, false: false, no: false, 0: false } satisfies JsonObject),
);

export function invalidCell(detail: string): BridleError {
  return refusal('invalid_arguments', detail);
}

function numberIn(value: Json): Json | undefined {
  const number = orUndefined(() => readNumber(value));
  if (number === undefined || typeof number === 'number') return number;
  const { digits, magnitude } = toScientific(String(number));
  return digits.length <= limits.cellDigits && Math.abs(magnitude) <= limits.cellExponent ? number : undefined;
}

/** In UTC, to the millisecond, or to the nanosecond if it has those digits. */
function timeIn(value: Json): Json | undefined {
  const text = String(value).trim();
  const time = readRealTime(text) ?? (Number(text) >= LEAST_UNIX_SECONDS ? readUnixTime(text) : undefined);
  if (!time) return undefined;
  const whole = new Date(time[0]).toISOString();
  return whole.length === 24
    ? `${whole.slice(0, 19)}${time[1]
        .toFixed(9)
        .slice(1)
        .replace(/0{1,6}$/, '')}Z`
    : undefined;
}

const types: Record<Exclude<ColumnType, 'json'>, { read(value: Json): Json | undefined; wanted: string }> = {
  text: { read: (value) => String(value), wanted: 'a text' },
  number: { read: numberIn, wanted: `a number such as 1200.5, of up to ${limits.cellDigits} digits` },
  boolean: { read: (value) => booleans.get(String(value).trim().toLowerCase()), wanted: 'true or false' },
  time: { read: timeIn, wanted: 'a time such as 2027-01-31 or 2027-01-31T09:30:00Z' },
};

export function isBlank(value: Json | undefined): boolean {
  return value === null || value === undefined || (typeof value === 'string' && value.trim() === '');
}

/** A value as a column of this type keeps it, or undefined if it does not fit. */
export function toCell(type: ColumnType, value: Json): Json | undefined {
  if (type === 'json' || value === null) return value;
  if (type !== 'text' && isBlank(value)) return null;
  return isContainer(value) ? undefined : types[type].read(value);
}

/** The same, but it refuses. `place` opens the sentence. */
export function readCell({ name, type }: TableColumn, value: Json, place?: string): Json {
  const cell = toCell(type, value);
  if (cell !== undefined || type === 'json') return cell ?? null;
  const kind = Array.isArray(value) ? 'a list' : isJsonObject(value) ? 'an object' : 'too long';
  // A part of a value could slip past the masking of the whole.
  const isShown = !isContainer(value) && String(value).length <= 60;
  const given = isShown ? (isNumber(value) ? String(value) : JSON.stringify(value)) : kind;
  throw invalidCell(`${place ? `${place}: ` : ''}"${name}" must be ${types[type].wanted}, and is ${given}.`);
}

/** Gives the function that checks a row, and keeps the columns that it names, as their types have them. */
export function rowReader(
  table: TableDefinition,
  ignoresOtherFields = false,
): (row: Json, place: string) => JsonObject {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  return (row, place) => {
    if (!isJsonObject(row)) throw invalidCell(`${place} must be an object, by column.`);
    const cells: JsonObject = {};
    for (const name in row) {
      const column = columns.get(name);
      if (column) cells[name] = readCell(column, row[name] as Json, place);
      else if (!ignoresOtherFields)
        throw invalidCell(`${place}: ${noSuchColumn(table, name)} Add it, or set ignoreOtherFields.`);
    }
    if (!Object.hasOwn(cells, table.key) || isBlank(cells[table.key]))
      throw invalidCell(`${place}: "${table.key}" is the key, and has no value.`);
    return cells;
  };
}
