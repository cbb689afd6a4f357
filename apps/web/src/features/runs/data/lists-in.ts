import { isFile, isJsonObject, type Json, type JsonObject } from '@bridle/flow';

const DEEPEST = 3;
const MOST_TABLES = 6;
/** A list of so few texts or numbers reads well as JSON. */
const SHORT_LIST = 10;
/** The fields in which tools and APIs wrap the list that they answer with. */
const wrappers = ['body', 'rows', 'added', 'data', 'items', 'results', 'records', 'value'];

/** Whether a value is several objects, which are best read as a table. */
export const areRows = (value: Json | undefined): value is JsonObject[] =>
  Array.isArray(value) && value.length > 1 && isJsonObject(value[0]) && !isFile(value[0]);

/** A value as the lists in it that are worth a table, each under its path, and what is left without them. */
export function splitLists(value: Json): { tables: { path: string; items: Json[] }[]; rest: Json | undefined } {
  if (Array.isArray(value) && value.length > 0 && !isFile(value[0]))
    return { tables: [{ path: '', items: value }], rest: undefined };
  const tables: { path: string; items: Json[] }[] = [];
  function without(inner: Json, path: string[]): Json | undefined {
    if (Array.isArray(inner) && (inner.length > SHORT_LIST || areRows(inner)) && tables.length < MOST_TABLES)
      return void tables.push({ path: path.join('.'), items: inner });
    if (!isJsonObject(inner) || path.length > DEEPEST) return inner;
    const before = tables.length;
    const kept = Object.entries(inner)
      .map(([key, field]) => [key, without(field, [...path, key])])
      .filter(([, field]) => field !== undefined);
    if (tables.length === before) return inner;
    return kept.length > 0 ? (Object.fromEntries(kept) as JsonObject) : undefined;
  }
  const rest = without(value, []);
  return { tables, rest };
}

/** How many items a step's value hands on: its own, or those of the one list that it wraps. */
export function countOf(value: Json | undefined, depth = 0): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (!isJsonObject(value) || depth === DEEPEST) return undefined;
  const wrapped = wrappers.flatMap((key) => countOf(value[key], depth + 1) ?? []);
  const counts =
    wrapped.length > 0 ? wrapped : Object.values(value).flatMap((field) => (areRows(field) ? field.length : []));
  return counts.length === 1 ? counts[0] : undefined;
}
