import { asText, isContainer, isFile, isJsonObject, type Json } from '@bridle/flow';
import { plural } from '../format.ts';

/** One column of a list that is shown as a table. */
export interface DataColumn {
  label: string;
  read(item: Json): Json | undefined;
}

const CELL_CHARACTERS = 300;
/** An object with more fields than this stays in one cell. */
const MOST_INNER_COLUMNS = 12;

const isRecord = (value: Json | undefined): value is Record<string, Json> => isJsonObject(value) && !isFile(value);
const fieldOf = (value: Json | undefined, key: string): Json | undefined =>
  isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/** A column for each field that any item has. One that only ever holds small objects is spread over their fields. */
export function columnsOf(items: readonly Json[]): DataColumn[] {
  const fields = new Map<string, Set<string> | null>();
  let hasOthers = false;
  for (const item of items) {
    if (!isRecord(item)) {
      hasOthers = true;
      continue;
    }
    for (const key in item) {
      const value = item[key];
      if (!fields.has(key)) fields.set(key, new Set());
      const inner = fields.get(key);
      if (!inner || value === null) continue;
      if (isRecord(value)) for (const name in value) inner.add(name);
      if (!isRecord(value) || inner.size > MOST_INNER_COLUMNS) fields.set(key, null);
    }
  }
  const columns = [...fields].flatMap(([key, inner]): DataColumn[] =>
    inner?.size
      ? [...inner].map((name) => ({ label: `${key}.${name}`, read: (item) => fieldOf(fieldOf(item, key), name) }))
      : [{ label: key, read: (item) => fieldOf(item, key) }],
  );
  const whole: DataColumn = { label: 'value', read: (item) => (isRecord(item) ? undefined : item) };
  return hasOthers ? [whole, ...columns] : columns;
}

/** A value on one short line, at no cost however large it is. */
export function cellText(value: Json | undefined): string {
  if (value === undefined) return '';
  if (isFile(value)) return value.name;
  if (!isContainer(value)) return value === '' ? '""' : String(value).slice(0, CELL_CHARACTERS);
  if (!Array.isArray(value)) return plural(Object.keys(value).length, 'field');
  const isShort = value.length > 0 && value.length <= 10 && !value.some(isContainer);
  return isShort ? `[${value.map(cellText).join(', ')}]`.slice(0, CELL_CHARACTERS) : plural(value.length, 'item');
}

function holds(value: Json | undefined, word: string): boolean {
  if (!isContainer(value)) return asText(value).toLowerCase().includes(word);
  return Object.values(value).some((inner) => holds(inner, word));
}

/** The places of the items that have each word of a search in some value, however deep. */
export function placesMatching(items: readonly Json[], search: string): number[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return [...items.keys()].filter((place) => words.every((word) => holds(items[place], word)));
}
