import { asText, type Json } from '@bridle/flow';
import pg from 'pg';
import { invalidArguments } from '../../failures.ts';
import { readJson, readNumeral } from '../row-collector.ts';

/** The types of arrays, each with that of its items. */
export type ArrayTypes = ReadonlyMap<number, number>;

export const arrayTypesQuery = `select t.oid, coalesce(nullif(e.typbasetype, 0), e.oid)
  from pg_catalog.pg_type t join pg_catalog.pg_type e on e.oid = t.typelem
  where t.typcategory = 'A' and e.typtype <> 'c' and e.typdelim = ',' and t.typname not like '%vector'
  or t.typname = '_tsvector'`;

export const newestTypeQuery = 'select max(oid::int8) from pg_catalog.pg_type';

const { builtins, getTypeParser } = pg.types;
const TEXT_ARRAY: number = 1009;
const splitArray: (text: string) => Json = getTypeParser(TEXT_ARRAY);

/** What ISO 8601 cannot say, such as `infinity` or a year BC, stays as the server wrote it. */
function readTime(text: string): string {
  const [, date, time, offset] = /^(\d{4}-\d\d-\d\d) ([\d:.]+)([+-]\d\d(?::\d\d)?)?$/.exec(text) ?? [];
  if (!date) return text;
  return `${date}T${time}${offset === '+00' ? 'Z' : offset?.length === 3 ? `${offset}:00` : (offset ?? '')}`;
}

const readers: Record<number, (text: string) => Json> = {
  [builtins.BOOL]: (text) => text === 't',
  [builtins.INT2]: Number,
  [builtins.INT4]: Number,
  [builtins.OID]: Number,
  [builtins.INT8]: readNumeral,
  [builtins.NUMERIC]: readNumeral,
  [builtins.FLOAT4]: readNumeral,
  [builtins.FLOAT8]: readNumeral,
  [builtins.JSON]: readJson,
  [builtins.JSONB]: readJson,
  [builtins.TIMESTAMP]: readTime,
  [builtins.TIMESTAMPTZ]: readTime,
};

/** Reads the text of a type. One that JSON has no form for stays text. */
export function readerOf(type: number, arrays: ArrayTypes): (text: string) => Json {
  const itemType = arrays.get(type);
  const read = readers[itemType ?? type] ?? String;
  const readItems = (item: Json): Json =>
    Array.isArray(item) ? item.map(readItems) : item === null ? null : read(item as string);
  return itemType === undefined ? read : (text) => readItems(splitArray(text));
}

function arrayLiteral(items: Json[], holdsJson: boolean): string {
  const write = (item: Json): string => {
    if (item === null) return 'NULL';
    if (Array.isArray(item) && !holdsJson) return arrayLiteral(item, false);
    return `"${(holdsJson ? JSON.stringify(item) : asText(item)).replace(/["\\]/g, '\\$&')}"`;
  };
  return `{${items.map(write).join(',')}}`;
}

const dateTypes = new Set<number>([builtins.DATE, builtins.TIMESTAMP, builtins.TIMESTAMPTZ]);

/** The server would take 01/02/2024 for January or for February, by a setting of its own. */
function assertYearFirst(value: Json): void {
  if (Array.isArray(value)) value.forEach(assertYearFirst);
  else if (typeof value === 'string' && /^\s*\d\d?[-./] ?\d\d?[-./] ?\d/.test(value))
    throw invalidArguments(
      "A date such as 01/02/2024 can be read in two ways. Give it as 2024-02-01, or write to_date(:name, 'DD/MM/YYYY') in the query.",
    );
}

/** The text that is bound for a parameter of this type. A list is an array where the server expects one, and else JSON. */
export function writeValue(value: Json, type: number, arrays: ArrayTypes): string | null {
  if (value === null) return null;
  const itemType = arrays.get(type);
  if (dateTypes.has(itemType ?? type)) assertYearFirst(value);
  if (!Array.isArray(value) || itemType === undefined) return asText(value);
  return arrayLiteral(value, itemType === builtins.JSON || itemType === builtins.JSONB);
}
